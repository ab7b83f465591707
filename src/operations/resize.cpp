#include <cuimg/resize.hpp>

#include "kernels/functors/resize.hpp"
#include "src/engines/sampling/engine.hpp"
#include "src/graph/node.hpp"
#include "src/operations/interpolation.hpp"

namespace cuimg {
namespace {

class ResizeNode final : public Node {
public:
    explicit ResizeNode(const KernelTable<SamplingKernel>& table)
        : Node("resize", table.formats), sampler_{table, 0} {}

    // Bilinear taps, and the rounding of the nearest pixel's position, reach one pixel past what an output
    // covers.
    Footprint footprint() const override { return Footprint::around({1, 1}); }

    void check_sizes(const Call& call) const override {
        const ConstImageView& src = call.inputs[0].view;
        const Size size = call.output().size();
        if (kernels::s64{size.width} * size.height > kernels::PatchGrid::most_pixels)
            fail(ErrorCode::invalid_argument, name(), "dst is ", size, "; accepted: up to 2^38 pixels");
        if (src.empty() == call.output().empty()) return;
        fail(ErrorCode::size_mismatch, name(), "src is ", src.size(), " and dst is ", call.output().size(),
             "; either both are empty, or neither");
    }

    void bind(const Call& call) override { sampler_.index = formats().match(call); }

    void launch(const Call& call) const override {
        const kernels::Resizing resizing = resizing_for(call);
        sampler_.launch(call, grid_for(call), &resizing);
    }

    void run_on_cpu(const Call& call) const override {
        const kernels::Resizing resizing = resizing_for(call);
        sampler_.run_on_cpu(call, grid_for(call), &resizing);
    }

private:
    static kernels::Resizing resizing_for(const Call& call) {
        const ConstImageView& src = call.inputs[0].view;
        const ImageView& dst = call.output();
        return {rows_of(src), rows_of(dst), kernels::ResizedAxis::of(src.width(), dst.width()),
                kernels::ResizedAxis::of(src.height(), dst.height())};
    }

    static kernels::PatchGrid grid_for(const Call& call) {
        return kernels::PatchGrid::of(call.output().width(), call.output().height(), 1);
    }

    ChosenSampler sampler_;
};

ResizeNode resize_node(Interpolation interpolation) {
    return ResizeNode(with_method("resize", interpolation, [](auto method) {
        using Method = decltype(method);
        if constexpr (std::is_same_v<Method, kernels::Nearest>) {
            return kernel_table<SamplingKernel>(kernels::NearestResizes{}, TypeMatch::by_size);
        } else {
            return kernel_table<SamplingKernel>(kernels::BlendingResizes<Method>{});
        }
    }));
}

}  // namespace

void resize(ConstImageView src, ImageView dst, Interpolation interpolation, StreamRef stream) {
    run(resize_node(interpolation), In{"src", src}, Out{"dst", dst}, {}, stream);
}

}  // namespace cuimg
