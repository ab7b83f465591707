#include <cuimg/resize.hpp>

#include "kernels/functors/resize.hpp"
#include "src/core/fail.hpp"
#include "src/dispatch/sampling.hpp"

namespace cuimg {
namespace {

const SamplingKernel& kernel_for(const Call& call, Interpolation interpolation) {
    return with_method(call.operation, interpolation, [&](auto method) -> const SamplingKernel& {
        using Method = decltype(method);
        if constexpr (std::is_same_v<Method, kernels::Nearest>) {
            return sampling_kernel_for(call, kernels::NearestResizes{}, TypeMatch::by_size);
        } else {
            return sampling_kernel_for(call, kernels::BlendingResizes<Method>{});
        }
    });
}

}  // namespace

void resize(ConstImageView src, ImageView dst, Interpolation interpolation, StreamRef stream) {
    const Call call{"resize", In{"src", src}, Out{"dst", dst}, {}, stream};
    if (src.empty() != dst.empty()) {
        fail(ErrorCode::size_mismatch, call.operation, "src is ", src.size(), " and dst is ", dst.size(),
             "; either both are empty, or neither");
    }
    if (src.empty()) return;
    const SamplingKernel& kernel = kernel_for(call, interpolation);
    call.check_memory();
    call.check_overlap(InPlace::refused);
    kernels::Resizing resizing{rows_of(src), rows_of(dst), kernels::ResizedAxis::of(src.width(), dst.width()),
                               kernels::ResizedAxis::of(src.height(), dst.height())};
    kernel.run(call, kernels::PatchGrid::of(dst.width(), dst.height(), 1), &resizing);
}

}  // namespace cuimg
