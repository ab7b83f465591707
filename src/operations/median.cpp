#include <cuimg/denoise.hpp>

#include "src/base/fail.hpp"
#include "src/engines/median/engine.hpp"
#include "src/graph/nodes/filter_call.hpp"
#include "src/graph/nodes/filter_node.hpp"
#include "src/graph/nodes/window_node.hpp"
#include "src/operations/morphology.hpp"

namespace cuimg {
namespace {

static_assert(max_wide_median_window == max_network_side);

constexpr const char* median_name = "median";

// It runs in the tile engine where that has a kernel for it, and otherwise in the median engine.
class MedianNode final : public WindowNode {
public:
    MedianNode(int side, const BorderOptions& options) : WindowNode(median_name, side, options) {}

    void bind(const Call& call) override {
        WindowNode::bind(call);
        if (format().type != Type::u8 && side() > max_wide_median_window) {
            fail(ErrorCode::invalid_argument, name(), "side is ", side(), "; for ", format(),
                 ", accepted: odd sides up to ", max_wide_median_window);
        }
        tile_index_.reset();
        for (int index = 0; index < tiles_.formats.count; ++index) {
            if (tiles_.kernels[index].tuned_size == side() && tiles_.formats.accepts(index, call))
                tile_index_ = index;
        }
    }

    void launch(const Call& call) const override {
        const bool makes_whole_input = call.output().size() == call.inputs[0].view.size();
        const kernels::KernelAddress tile_kernel =
            tile_index_ && makes_whole_input ? tiles_.gpu_kernel(*tile_index_, format().channels) : nullptr;
        if (!tile_index_ || tile_kernel == nullptr) return launch_median(job_of(call));
        const FunctorBytes no_parameters{};
        FilterJob{call, tiles_.kernels[*tile_index_], &no_parameters, window(), borders()}.launch(
            tile_kernel);
    }

    void run_on_cpu(const Call& call) const override { run_median_on_cpu(job_of(call)); }

    std::optional<DeviceCode> device_code(const Call& call) const override {
        if (!tile_index_) return std::nullopt;
        return filter_code(tiles_, *tile_index_, call, window(), borders());
    }

private:
    int side() const { return window().width; }

    KernelTable<FilterKernel> tiles_ = kernel_table<FilterKernel>(kernels::TileMedians{});
    std::optional<int> tile_index_;
};

NodeMaker median_maker(int side, Type samples, const WindowOptions& options) {
    check_window(median_name, side, max_window, Parity::odd);
    const BorderOptions border = replicating_by_default(options);
    // The median of one sample is also its least.
    return side == 1 ? extreme_maker(median_name, {ExtremeKind::least, 1}, samples, border)
                     : maker_of(MedianNode(side, border));
}

}  // namespace

void median(ConstImageView src, ImageView dst, int side, StreamRef stream) {
    median(src, dst, side, WindowOptions(), stream);
}

void median(ConstImageView src, ImageView dst, int side, const WindowOptions& options, StreamRef stream) {
    run_filter(*median_maker(side, src.format().type, options)(), In{"src", src}, Out{"dst", dst}, options,
               stream);
}

Pipeline& Pipeline::median(int side, const StepOptions<WindowOptions>& options) {
    return append(filter_step(median_maker(side, output_format().type, options), options));
}

}  // namespace cuimg
