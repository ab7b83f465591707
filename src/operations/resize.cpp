#include <cuimg/resize.hpp>

#include "kernels/functors/resize.hpp"
#include "src/core/fail.hpp"
#include "src/dispatch/sampling.hpp"

namespace cuimg {
namespace {

template <class... Samplers>
void resize_with(kernels::TypeList<Samplers...> samplers, const Call& call, TypeMatch type_match) {
    const auto& table = sampling_table(samplers, [] {
        return std::vector<FunctorRule>{{OperandRule::of<typename Samplers::Element>(),
                                         OperandRule::of<typename Samplers::Element>()}...};
    });
    const SamplingKernel& kernel = table.kernels[match_formats(call, table.rules, type_match)];
    call.check_memory();
    call.check_overlap(InPlace::refused);

    const ConstImageView src = call.inputs[0].view;
    const ImageView dst = call.output();
    kernels::Resizing resizing{rows_of(src), rows_of(dst), kernels::ResizedAxis::of(src.width(), dst.width()),
                               kernels::ResizedAxis::of(src.height(), dst.height())};
    kernel.run(call, kernels::PatchGrid::of(dst.width(), dst.height(), 1), &resizing);
}

}  // namespace

void resize(ConstImageView src, ImageView dst, Interpolation interpolation, StreamRef stream) {
    const Call call{"resize", In{"src", src}, Out{"dst", dst}, {}, stream};
    if (src.empty() != dst.empty()) {
        fail(ErrorCode::size_mismatch, call.operation, "src is ", src.size(), " and dst is ", dst.size(),
             "; either both are empty, or neither");
    }
    if (src.empty()) return;
    check_enum(call.operation, "interpolation", interpolation, Interpolation::area);
    switch (interpolation) {
        case Interpolation::nearest: return resize_with(kernels::NearestResizes{}, call, TypeMatch::by_size);
        case Interpolation::bilinear:
            return resize_with(kernels::BlendingResizes<kernels::Bilinear>{}, call, TypeMatch::exact);
        default: return resize_with(kernels::BlendingResizes<kernels::Area>{}, call, TypeMatch::exact);
    }
}

}  // namespace cuimg
