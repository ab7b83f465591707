// The step that thresholds an image at its own Otsu level.
#include <cuimg/copy.hpp>
#include <cuimg/measure.hpp>

#include <cstddef>

#include "kernels/functors/histogram.hpp"
#include "src/engines/reduction/engine.hpp"
#include "src/graph/step.hpp"
#include "src/operations/threshold.hpp"

namespace cuimg {
namespace {

using kernels::ReductionScratch;
using WideScratch = kernels::WideScratch<1>;

constexpr const char* otsu_name = "otsu_threshold";

// On the GPU it is three launches: clearing the counts, the histogram with its level, and the threshold.
class OtsuNode final : public Node {
public:
    OtsuNode(double value, ThresholdMode mode) : Node(otsu_name, {}), value_(value), mode_(mode) {}

    Footprint footprint() const override { return Footprint::whole_image(); }
    std::size_t scratch_bytes(const PassSizes& /*sizes*/) const override {
        return is_wide_ ? sizeof(WideScratch) : sizeof(ReductionScratch);
    }

    void bind(const Call& call) override {
        check_format_among(name(), call.inputs[0], {{Type::u8, 1}, {Type::u16, 1}});
        is_wide_ = call.inputs[0].view.format().type == Type::u16;
        threshold_at(nullptr, call);  // Checks the parameters.
    }

    void launch(const Call& call) const override {
        const std::size_t cleared = is_wide_ ? sizeof(WideScratch) : offsetof(ReductionScratch, block_states);
        const ImageView bytes(call.scratch, {static_cast<int>(cleared), 1}, cleared, {Type::u8, 1},
                              Memory::device);
        fill(bytes, 0, call.stream);
        if constexpr (gpu::built_with_cuda) {
            const int index = is_wide_ ? 1 : 0;
            const Call counting{name(), call.inputs, Out{"counts", bytes}, {}, call.stream};
            kernel_table<ReductionKernel>(kernels::GrayHistograms{})
                .kernels[index]
                .launch(counting,
                        kernels::Kernels<kernels::ReductionEngine, kernels::OtsuReducers>::address(index, 1));
        }
        const int* const level = is_wide_ ? &static_cast<const WideScratch*>(call.scratch)->otsu_level
                                          : &static_cast<const ReductionScratch*>(call.scratch)->otsu_level;
        threshold_at(level, call).launch(call);
    }

    void run_on_cpu(const Call& call) const override {
        const int level = otsu_threshold(call.inputs[0].view);
        threshold_at(&level, call).run_on_cpu(call);
    }

private:
    PointwiseNode threshold_at(const int* level, const Call& call) const {
        PointwiseNode node = stored_level_node(name(), level, value_, mode_);
        node.bind(call);
        return node;
    }

    double value_;
    ThresholdMode mode_;
    bool is_wide_ = false;
};

}  // namespace

Pipeline& Pipeline::otsu_threshold(double value, ThresholdMode mode) {
    Step thresholding = step(OtsuNode(value, mode), {});
    thresholding.fixed_results = {{0, output_format()}};
    return append(std::move(thresholding));
}

}  // namespace cuimg
