#include <cuimg/adaptive_threshold.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include "src/base/parameters.hpp"
#include "src/graph/filter_call.hpp"
#include "src/graph/filter_node.hpp"
#include "src/graph/pointwise_node.hpp"
#include "src/graph/window_node.hpp"
#include "src/operations/blur.hpp"
#include "src/runtime/float_state.hpp"

namespace cuimg {
namespace {

constexpr const char* adaptive_name = "adaptive_threshold";
constexpr Format adaptive_format{Type::u8, 1};

// Checks all the parameters.
kernels::LocalThreshold local_threshold(const AdaptiveLevel& level, double value, ThresholdMode mode) {
    const StandardFloatState standard_floats;
    check_enum(adaptive_name, "mean", level.mean, LocalMean::gaussian);
    check_window(adaptive_name, level.window,
                 level.mean == LocalMean::box ? max_box_window : max_gaussian_window, Parity::odd);
    if (level.window.width * level.window.height == 1)
        fail(ErrorCode::invalid_argument, adaptive_name,
             "the window is 1x1, which would compare each pixel with itself");
    if (mode != ThresholdMode::binary && mode != ThresholdMode::binary_inverted)
        fail(ErrorCode::invalid_argument, adaptive_name, "mode is ", static_cast<int>(mode),
             "; accepted: binary and binary_inverted");

    // Between whole numbers, pixel > mean - 2.5 is pixel + 3 > mean.
    const double offset = std::ceil(Parameter(adaptive_name, "offset").finite<double>(level.offset));
    kernels::LocalThreshold threshold{static_cast<int>(std::clamp(offset, -255.0, 256.0)),
                                      Parameter(adaptive_name, "value").sample<kernels::u8>(value), 0};
    if (mode == ThresholdMode::binary_inverted) std::swap(threshold.above, threshold.otherwise);
    return threshold;
}

// The band engine compares as it blurs.
class AdaptiveNode final : public WindowNode {
public:
    AdaptiveNode(const AdaptiveLevel& level, kernels::LocalThreshold threshold,
                 const AdaptiveOptions& options)
        : WindowNode(adaptive_name, level.window, replicating_by_default(options)),
          mean_(level.mean),
          threshold_(threshold) {}

    void bind(const Call& call) override {
        check_format_among(name(), call.inputs[0], {adaptive_format});
        WindowNode::bind(call);
        blur_ = mean_ == LocalMean::box ? byte_mean(window()) : byte_gaussian(window());
        blur_.threshold = threshold_;
    }

    void launch(const Call& call) const override { blur_.launch(job_of(call)); }
    void run_on_cpu(const Call& call) const override { blur_.run_on_cpu(job_of(call)); }

private:
    LocalMean mean_;
    kernels::LocalThreshold threshold_;
    ByteBlur blur_;
};

}  // namespace

void adaptive_threshold(ConstImageView src, ImageView dst, const AdaptiveLevel& level, double value,
                        ThresholdMode mode, StreamRef stream) {
    adaptive_threshold(src, dst, level, value, mode, AdaptiveOptions(), stream);
}

void adaptive_threshold(ConstImageView src, ImageView dst, const AdaptiveLevel& level, double value,
                        ThresholdMode mode, const AdaptiveOptions& options, StreamRef stream) {
    run_filter(AdaptiveNode(level, local_threshold(level, value, mode), options), In{"src", src},
               Out{"dst", dst}, options, stream);
}

Pipeline& Pipeline::adaptive_threshold(const AdaptiveLevel& level, double value, ThresholdMode mode,
                                       const StepOptions<AdaptiveOptions>& options) {
    const kernels::LocalThreshold threshold = local_threshold(level, value, mode);
    // The node also refuses the other formats.
    if (!fits_tile_engine(level.window) || output_format() != adaptive_format)
        return append(filter_step(maker_of(AdaptiveNode(level, threshold, options)), options));

    // As a blur and a comparison, a small one fuses with its neighbours.
    const BorderOptions blurring = replicating_by_default(options);
    append(filter_step(level.mean == LocalMean::box ? box_maker(adaptive_name, level.window, blurring)
                                                    : gaussian_maker(adaptive_name, level.window, blurring),
                       options));
    const Input pixels = input_of_last_step();
    const auto configure = [threshold](kernels::LocalThreshold& functor, const Binding& /*binding*/) {
        functor = threshold;
    };
    return append(step(pointwise<kernels::LocalThresholds>(adaptive_name, configure), {}, pixels))
        .passing_on(pixels);
}

}  // namespace cuimg
