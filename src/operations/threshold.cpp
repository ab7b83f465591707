#include <cuimg/threshold.hpp>

#include <array>

#include "kernels/functors/threshold.hpp"
#include "src/graph/nodes/changing_node.hpp"
#include "src/graph/nodes/step.hpp"

namespace cuimg {
namespace {

auto threshold_node(const GivenValue& level, const GivenValue& value, ThresholdMode mode) {
    using Result = kernels::ThresholdSetup::Result;
    // In the order of ThresholdMode.
    constexpr std::array<kernels::ThresholdSetup, 5> setups{{{{}, Result::value, Result::zero},
                                                             {{}, Result::zero, Result::value},
                                                             {{}, Result::level, Result::itself},
                                                             {{}, Result::itself, Result::zero},
                                                             {{}, Result::zero, Result::itself}}};
    check_enum("threshold", "mode", mode, ThresholdMode::to_zero_inverted);
    const bool uses_value = mode == ThresholdMode::binary || mode == ThresholdMode::binary_inverted;
    return changing<kernels::ThresholdFunctors>(
        "threshold", setups[static_cast<std::size_t>(mode)],
        {{"level", level, check_numbers}, {"value", value, uses_value ? check_samples : nullptr}});
}

auto in_range_node(const GivenValue& lower, const GivenValue& upper) {
    return changing<kernels::InRangeFunctors>(
        "in_range", kernels::RangeSetup{},
        {{"lower", lower, check_numbers}, {"upper", upper, check_numbers}});
}

}  // namespace

void threshold(ConstImageView src, ImageView dst, double level, double value, ThresholdMode mode,
               StreamRef stream) {
    threshold(src, dst, level, value, mode, WriteOptions(), stream);
}

void threshold(ConstImageView src, ImageView dst, double level, double value, ThresholdMode mode,
               const WriteOptions& options, StreamRef stream) {
    run(threshold_node(level, value, mode), In{"src", src}, Out{"dst", dst}, options, stream);
}

void in_range(ConstImageView src, ImageView dst, const Scalar& lower, const Scalar& upper, StreamRef stream) {
    in_range(src, dst, lower, upper, Options<Mask>(), stream);
}

void in_range(ConstImageView src, ImageView dst, const Scalar& lower, const Scalar& upper,
              const Options<Mask>& options, StreamRef stream) {
    run(in_range_node(lower, upper), In{"src", src}, Out{"dst", dst}, options, stream);
}

Pipeline& Pipeline::threshold(const Expr& level, const Expr& value, ThresholdMode mode,
                              const StepOptions<WriteOptions>& options) {
    return append(step(threshold_node(level, value, mode), options));
}

Pipeline& Pipeline::otsu_threshold(const Expr& value, ThresholdMode mode) {
    Pipeline longer = *this;  // If the second step throws, this pipeline is as it was.
    return *this = longer.threshold(longer.otsu_level(), value, mode);
}

Pipeline& Pipeline::in_range(const StepScalar& lower, const StepScalar& upper) {
    return append(step(in_range_node(lower, upper), {}));
}

}  // namespace cuimg
