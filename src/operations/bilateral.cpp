#include <cuimg/denoise.hpp>

#include <algorithm>
#include <cmath>

#include "src/base/fail.hpp"
#include "src/engines/bilateral/engine.hpp"
#include "src/graph/filter_call.hpp"
#include "src/graph/window_node.hpp"
#include "src/runtime/float_state.hpp"

namespace cuimg {
namespace {

static_assert(max_window / 2 == kernels::max_bilateral_radius);

constexpr const char* bilateral_name = "bilateral";

// The power of two by which a Gaussian falls, for each square of the distance.
float exponent_for(const char* argument, double sigma) {
    if (sigma <= 0 || !std::isfinite(sigma))
        fail(ErrorCode::invalid_argument, bilateral_name, argument, " is ", sigma,
             "; it must be a number above 0");
    constexpr double steepest = -1e38;  // An infinite one would make NaN of a distance of 0.
    return static_cast<float>(std::max(-1 / (2 * sigma * sigma * std::log(2.0)), steepest));
}

kernels::Bilateral checked_bilateral(const BilateralWeights& weights) {
    const StandardFloatState standard_floats;
    if (weights.diameter < 1 || weights.diameter > max_window)
        fail(ErrorCode::invalid_argument, bilateral_name, "diameter is ", weights.diameter,
             "; accepted: 1 to ", max_window);
    return {std::max(weights.diameter / 2, 1), exponent_for("sigma_space", weights.sigma_space),
            exponent_for("sigma_color", weights.sigma_color)};
}

// The call's last input is the guide.
class BilateralNode final : public WindowNode {
public:
    BilateralNode(const kernels::Bilateral& filter, const WindowOptions& options)
        : WindowNode(bilateral_name, 2 * filter.radius + 1, options), filter_(filter) {}

    void bind(const Call& call) override {
        WindowNode::bind(call);
        const Format guide = guide_of(call).format();
        if (guide.type == Type::s32 || guide.type == Type::f16) {
            fail(ErrorCode::unsupported_format, name(), "guide is ", guide,
                 "; accepted: u8, u16, s16, f32, with any number of channels");
        }
        guide_borders_ = borders_for(guide);
    }

    void launch(const Call& call) const override { bilateral_job(call).launch(); }
    void run_on_cpu(const Call& call) const override { bilateral_job(call).run_on_cpu(); }

private:
    static ConstImageView guide_of(const Call& call) { return call.inputs[call.inputs.size() - 1].view; }

    BilateralJob bilateral_job(const Call& call) const {
        const WindowJob job = job_of(call);
        return {
            job, filter_,
            window_source(guide_of(call), guide_borders_, {job.images.source.left, job.images.source.top})};
    }

    kernels::Bilateral filter_;
    kernels::Borders guide_borders_{};
};

}  // namespace

void bilateral(ConstImageView src, ImageView dst, const BilateralWeights& weights, StreamRef stream) {
    bilateral(src, dst, weights, WindowOptions(), stream);
}

void bilateral(ConstImageView src, ImageView dst, const BilateralWeights& weights,
               const WindowOptions& options, StreamRef stream) {
    run_filter(BilateralNode(checked_bilateral(weights), options), In{"src", src}, Out{"dst", dst}, options,
               stream);
}

void bilateral(ConstImageView src, ConstImageView guide, ImageView dst, const BilateralWeights& weights,
               StreamRef stream) {
    bilateral(src, guide, dst, weights, WriteOptions(), stream);
}

void bilateral(ConstImageView src, ConstImageView guide, ImageView dst, const BilateralWeights& weights,
               const Options<Border, Mask, Alpha>& options, StreamRef stream) {
    run_filter(BilateralNode(checked_bilateral(weights), options), {In{"src", src}, In{"guide", guide}},
               Out{"dst", dst}, options, stream);
}

Pipeline& Pipeline::bilateral(const BilateralWeights& weights, const StepOptions<WindowOptions>& options) {
    return append(filter_step(maker_of(BilateralNode(checked_bilateral(weights), options)), options));
}

Pipeline& Pipeline::bilateral(Input guide, const BilateralWeights& weights,
                              const StepOptions<WindowOptions>& options) {
    Step guided = filter_step(maker_of(BilateralNode(checked_bilateral(weights), options)), options,
                              {Operand{"src", current_image}, Operand{"guide", guide}});
    guided.fixed_results = {{0, output_format()}};
    return append(std::move(guided));
}

}  // namespace cuimg
