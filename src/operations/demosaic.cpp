#include <cuimg/demosaic.hpp>

#include "src/base/fail.hpp"
#include "src/engines/bayer/engine.hpp"
#include "src/graph/nodes/step.hpp"

namespace cuimg {
namespace {

constexpr const char* demosaic_name = "demosaic";

KernelTable<BayerKernel> demosaics_for(Demosaicing method) {
    check_enum(demosaic_name, "method", method, Demosaicing::malvar);
    return method == Demosaicing::bilinear ? kernel_table<BayerKernel>(kernels::BilinearDemosaics{})
                                           : kernel_table<BayerKernel>(kernels::MalvarDemosaics{});
}

// Blue is diagonally across from red.
kernels::BayerPhase phase_of(BayerPattern pattern, ChannelOrder order) {
    check_enum(demosaic_name, "pattern", pattern, BayerPattern::gbrg);
    check_enum(demosaic_name, "order", order, ChannelOrder::bgr);
    constexpr std::array<kernels::BayerPhase, 4> of_red{{{0, 0}, {1, 1}, {1, 0}, {0, 1}}};
    const kernels::BayerPhase red = of_red[static_cast<std::size_t>(pattern)];
    return order == ChannelOrder::rgb ? red : kernels::BayerPhase{1 - red.x, 1 - red.y};
}

class DemosaicNode final : public Node {
public:
    DemosaicNode(BayerPattern pattern, ChannelOrder order, Demosaicing method)
        : Node(demosaic_name, demosaics_for(method).formats),
          table_(demosaics_for(method)),
          phase_(phase_of(pattern, order)) {}

    Footprint footprint() const override {
        return Footprint::around({kernels::demosaic_radius, kernels::demosaic_radius});
    }

    PlaceDependence place_dependence() const override { return PlaceDependence::parity; }

    void check_sizes(const Call& call) const override {
        call.check_sizes();
        check_operand_sizes({call.output().size()});
    }

    void check_operand_sizes(const std::vector<Size>& sizes) const override {
        const int shorter = std::min(sizes[0].width, sizes[0].height);
        if (shorter == 1 || shorter == 2)
            fail(ErrorCode::size_mismatch, name(), "src is ", sizes[0], "; both sides must be at least 3");
    }

    void bind(const Call& call) override { index_ = formats().match(call); }
    void launch(const Call& call) const override {
        BayerKernel::launch(call, table_.gpu_kernel(index_, 1), phase_);
    }
    void run_on_cpu(const Call& call) const override { table_.kernels[index_].run_on_cpu(call, phase_); }

    std::optional<DeviceCode> device_code(const Call& /*call*/) const override {
        DeviceCode code{table_.kernels[index_].type};
        new (&code.functor) auto(phase_);
        code.instructions = table_.kernels[index_].instructions;
        code.windows = {
            {0, {kernels::demosaic_radius, kernels::demosaic_radius}, {kernels::BorderRule::reflect101, {}}}};
        code.tile_function = "demosaic_packet";
        code.gather_role = GatherRole::bayer_source;
        return code;
    }

private:
    KernelTable<BayerKernel> table_;
    kernels::BayerPhase phase_;
    int index_ = 0;
};

}  // namespace

void demosaic(ConstImageView src, ImageView dst, BayerPattern pattern, ChannelOrder order, StreamRef stream) {
    demosaic(src, dst, pattern, order, Demosaicing::bilinear, stream);
}

void demosaic(ConstImageView src, ImageView dst, BayerPattern pattern, ChannelOrder order, Demosaicing method,
              StreamRef stream) {
    run(DemosaicNode(pattern, order, method), In{"src", src}, Out{"dst", dst}, {}, stream);
}

Pipeline& Pipeline::demosaic(BayerPattern pattern, ChannelOrder order, Demosaicing method) {
    Step demosaicing = step(DemosaicNode(pattern, order, method), {});
    demosaicing.gives.channels = 3;
    return append(std::move(demosaicing));
}

}  // namespace cuimg
