#include <cuimg/adaptive_threshold.hpp>

#include "src/base/number_check.hpp"
#include "src/graph/nodes/changing_node.hpp"
#include "src/graph/nodes/filter_call.hpp"
#include "src/graph/nodes/filter_node.hpp"
#include "src/graph/nodes/window_node.hpp"
#include "src/operations/blur.hpp"

namespace cuimg {
namespace {

constexpr const char* adaptive_name = "adaptive_threshold";
constexpr Format adaptive_format{Type::u8, 1};

// Checks all but the offset and the value.
kernels::LocalThresholdSetup checked_setup(const AdaptiveLevel& level, ThresholdMode mode) {
    check_enum(adaptive_name, "mean", level.mean, LocalMean::gaussian);
    check_window(adaptive_name, level.window,
                 level.mean == LocalMean::box ? max_box_window : max_gaussian_window, Parity::odd);
    if (level.window.width * level.window.height == 1)
        fail(ErrorCode::invalid_argument, adaptive_name,
             "the window is 1x1, which would compare each pixel with itself");
    if (mode != ThresholdMode::binary && mode != ThresholdMode::binary_inverted)
        fail(ErrorCode::invalid_argument, adaptive_name, "mode is ", static_cast<int>(mode),
             "; accepted: binary and binary_inverted");
    return {{}, mode == ThresholdMode::binary_inverted};
}

std::vector<NodeValue> threshold_values(const GivenValue& offset, const GivenValue& value) {
    const auto check_offset = [](const Binding& binding, const char* name, const AnySource& number) {
        NumberCheck(binding, name).finite<double>(given_in<double>(number));
    };
    return {{"offset", offset, check_offset}, {"value", value, check_numbers}};
}

// The band engine compares as it blurs. Its values are constants.
class AdaptiveNode final : public WindowNode {
public:
    AdaptiveNode(const AdaptiveLevel& level, std::vector<NodeValue> values, ThresholdMode mode,
                 const AdaptiveOptions& options)
        : WindowNode(adaptive_name, level.window, replicating_by_default(options), std::move(values)),
          mean_(level.mean),
          setup_(checked_setup(level, mode)) {}

    void bind(const Call& call) override {
        check_format_among(name(), call.inputs[0], {adaptive_format});
        WindowNode::bind(call);
        blur_ = mean_ == LocalMean::box ? byte_mean(window()) : byte_gaussian(window());
        with_sources(setup_, sources(call)).apply(blur_.threshold.emplace(), 1);
    }

    void launch(const Call& call) const override { blur_.launch(job_of(call)); }
    void run_on_cpu(const Call& call) const override { blur_.run_on_cpu(job_of(call)); }

private:
    LocalMean mean_;
    kernels::LocalThresholdSetup setup_;
    ByteBlur blur_;
};

}  // namespace

void adaptive_threshold(ConstImageView src, ImageView dst, const AdaptiveLevel& level, double value,
                        ThresholdMode mode, StreamRef stream) {
    adaptive_threshold(src, dst, level, value, mode, AdaptiveOptions(), stream);
}

void adaptive_threshold(ConstImageView src, ImageView dst, const AdaptiveLevel& level, double value,
                        ThresholdMode mode, const AdaptiveOptions& options, StreamRef stream) {
    run_filter(AdaptiveNode(level, threshold_values(level.offset, value), mode, options), In{"src", src},
               Out{"dst", dst}, options, stream);
}

Pipeline& Pipeline::adaptive_threshold(const AdaptiveLevel& level, const Expr& value, ThresholdMode mode,
                                       const StepOptions<AdaptiveOptions>& options) {
    return adaptive_threshold(level.window, level.offset, level.mean, value, mode, options);
}

Pipeline& Pipeline::adaptive_threshold(Window window, const Expr& offset, LocalMean mean, const Expr& value,
                                       ThresholdMode mode, const StepOptions<AdaptiveOptions>& options) {
    const AdaptiveLevel level{window, 0, mean};
    const AdaptiveNode whole(level, threshold_values(offset, value), mode, options);
    // The node also refuses the other formats.
    if (output_format() != adaptive_format || (!fits_tile_engine(window) && !whole.has_changing_values()))
        return append(filter_step(maker_of(whole), options));

    // As a blur and a comparison, a small one fuses with its neighbours, and the comparison can take any
    // values.
    Pipeline longer = *this;  // If the second step throws, this pipeline is as it was.
    const BorderOptions blurring = replicating_by_default(options);
    longer.append(filter_step(level.mean == LocalMean::box
                                  ? box_maker(adaptive_name, level.window, blurring)
                                  : gaussian_maker(adaptive_name, level.window, blurring),
                              options));
    const Input pixels = longer.input_of_last_step();
    const auto comparison =
        changing<kernels::LocalThresholds>(adaptive_name, checked_setup(level, mode), whole.values());
    return *this = longer.append(step(comparison, {}, pixels)).passing_on(pixels);
}

}  // namespace cuimg
