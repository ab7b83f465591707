#include <cuimg/resize.hpp>

#include "kernels/functors/resize.hpp"
#include "kernels/functors/resize_area.hpp"
#include "src/engines/sampling/engine.hpp"
#include "src/engines/wide_area/engine.hpp"
#include "src/graph/node.hpp"
#include "src/operations/interpolation.hpp"
#include "src/runtime/scratch.hpp"

namespace cuimg {
namespace {

KernelTable<SamplingKernel> resizers_for(Interpolation interpolation) {
    return with_method("resize", interpolation, [](auto method) {
        using Method = decltype(method);
        if constexpr (std::is_same_v<Method, kernels::Nearest>) {
            return kernel_table<SamplingKernel>(kernels::NearestResizes{}, TypeMatch::by_size);
        } else {
            return kernel_table<SamplingKernel>(kernels::BlendingResizes<Method>{});
        }
    });
}

kernels::ResizedAxis resized_axis(int source, int target) {
    return kernels::ResizedAxis::of(source, target, kernels::resize_scale(source, target));
}

class ResizeNode final : public Node {
public:
    // `scratch` may be null.
    ResizeNode(Interpolation interpolation, Scratch* scratch)
        : ResizeNode(resizers_for(interpolation), interpolation, scratch) {}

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

    void bind(const Call& call) override {
        sampler_.index = formats().match(call);
        if (scratch_ != nullptr) detail::ScratchAccess::check(name(), *scratch_, call.output().memory());
    }

    void launch(const Call& call) const override {
        const kernels::Resizing resizing = resizing_for(call);
        if (const auto wide = wide_grid_for(resizing))
            return wide_area().launch(call, *wide, &resizing, scratch_);
        sampler_.launch(call, grid_for(call), &resizing);
    }

    void run_on_cpu(const Call& call) const override {
        const kernels::Resizing resizing = resizing_for(call);
        if (const auto wide = wide_grid_for(resizing)) return wide_area().run_on_cpu(call, *wide, &resizing);
        sampler_.run_on_cpu(call, grid_for(call), &resizing);
    }

private:
    ResizeNode(const KernelTable<SamplingKernel>& table, Interpolation interpolation, Scratch* scratch)
        : Node("resize", table.formats),
          sampler_{table, 0},
          interpolation_(interpolation),
          scratch_(scratch) {}

    static kernels::Resizing resizing_for(const Call& call) {
        const ConstImageView& src = call.inputs[0].view;
        const ImageView& dst = call.output();
        return {rows_of(src), rows_of(dst), resized_axis(src.width(), dst.width()),
                resized_axis(src.height(), dst.height())};
    }

    static kernels::PatchGrid grid_for(const Call& call) {
        return kernels::PatchGrid::of(call.output().width(), call.output().height(), 1);
    }

    // Empty if the sampling engine is to do the work.
    std::optional<kernels::WideAreaGrid> wide_grid_for(const kernels::Resizing& resizing) const {
        const kernels::CellAxis x{resizing.x_axis.source, resizing.x_axis.target};
        const kernels::CellAxis y{resizing.y_axis.source, resizing.y_axis.target};
        if (interpolation_ != Interpolation::area || !kernels::WideAreaGrid::suits(x, y)) return std::nullopt;
        return kernels::WideAreaGrid::of(x, y);
    }

    // Both engines have the same list of samplers.
    ChosenWideArea wide_area() const {
        return {kernel_table<WideAreaKernel>(kernels::AreaResizes{}), sampler_.index};
    }

    ChosenSampler sampler_;
    Interpolation interpolation_;
    Scratch* scratch_;
};

}  // namespace

void resize(ConstImageView src, ImageView dst, Interpolation interpolation, StreamRef stream) {
    run(ResizeNode(interpolation, nullptr), In{"src", src}, Out{"dst", dst}, {}, stream);
}

void resize(ConstImageView src, ImageView dst, Interpolation interpolation, Scratch& scratch,
            StreamRef stream) {
    run(ResizeNode(interpolation, &scratch), In{"src", src}, Out{"dst", dst}, {}, stream);
}

}  // namespace cuimg
