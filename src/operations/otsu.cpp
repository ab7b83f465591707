// The step that thresholds an image at its own Otsu level.
#include <cuimg/copy.hpp>
#include <cuimg/measure.hpp>

#include <cstddef>

#include "kernels/functors/measure.hpp"
#include "src/engines/reduction/engine.hpp"
#include "src/graph/step.hpp"
#include "src/operations/threshold.hpp"

namespace cuimg {
namespace {

using kernels::ReductionScratch;

constexpr const char* otsu_name = "otsu_threshold";

// On the GPU it is three launches: clearing the counts, the histogram with its level, and the threshold.
class OtsuNode final : public Node {
public:
    OtsuNode(double value, ThresholdMode mode) : Node(otsu_name, {}), value_(value), mode_(mode) {}

    Footprint footprint() const override { return Footprint::whole_image(); }
    std::size_t scratch_bytes(const PassSizes& /*sizes*/) const override { return sizeof(ReductionScratch); }

    void bind(const Call& call) override {
        check_format_among(name(), call.inputs[0], {{Type::u8, 1}});
        threshold_at(nullptr, call);  // Checks the parameters.
    }

    void launch(const Call& call) const override {
        const ImageView bytes(call.scratch, {sizeof(ReductionScratch), 1}, sizeof(ReductionScratch),
                              {Type::u8, 1}, Memory::device);
        fill(bytes.roi({0, 0, offsetof(ReductionScratch, block_states), 1}), 0, call.stream);
        if constexpr (gpu::built_with_cuda) {
            const Call counting{name(), call.inputs, Out{"counts", bytes}, {}, call.stream};
            kernel_table<ReductionKernel>(kernels::GrayHistograms{})
                .kernels[0]
                .launch(counting,
                        kernels::Kernels<kernels::ReductionEngine, kernels::OtsuReducers>::address(0, 1));
        }
        threshold_at(&static_cast<const ReductionScratch*>(call.scratch)->otsu_level, call).launch(call);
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
};

}  // namespace

Pipeline& Pipeline::otsu_threshold(double value, ThresholdMode mode) {
    Step thresholding = step(OtsuNode(value, mode), {});
    thresholding.fixed_results = {{0, {Type::u8, 1}}};
    return append(std::move(thresholding));
}

}  // namespace cuimg
