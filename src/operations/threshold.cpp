#include <cuimg/threshold.hpp>

#include <algorithm>
#include <cmath>

#include "kernels/functors/threshold.hpp"
#include "src/base/parameters.hpp"
#include "src/graph/pointwise_node.hpp"
#include "src/graph/step.hpp"
#include "src/operations/threshold.hpp"

namespace cuimg {
namespace {

enum class Toward { down, up };

// A bound in the type that samples are compared in. For integers it is clamped to one past the type's range,
// which compares the same as any bound further out.
template <class T>
kernels::Wide<T> comparable(double bound, Toward direction) {
    if constexpr (kernels::is_float<T>) {
        return static_cast<float>(bound);
    } else {
        const double whole = direction == Toward::down ? std::floor(bound) : std::ceil(bound);
        return static_cast<kernels::Wide<T>>(
            std::clamp(whole, kernels::lowest<T> - 1.0, kernels::highest<T> + 1.0));
    }
}

template <class T>
kernels::Threshold<T> make_threshold(const Binding& binding, double level, double value, ThresholdMode mode) {
    check_enum(binding.operation, "mode", mode, ThresholdMode::to_zero_inverted);
    const auto bound = comparable<T>(Parameter(binding, "level").not_nan(level), Toward::down);
    const auto constant = [](T sample) {
        return kernels::SampleOrConstant{0, kernels::to_bits(sample) * (sizeof(T) == 1 ? 0x01010101U : 1U)};
    };
    const auto the_value = [&] { return constant(Parameter(binding, "value").sample<T>(value)); };
    constexpr kernels::SampleOrConstant itself{~0U, 0};
    constexpr kernels::SampleOrConstant zero{0, 0};
    switch (mode) {
        case ThresholdMode::binary: return {bound, the_value(), zero};
        case ThresholdMode::binary_inverted: return {bound, zero, the_value()};
        case ThresholdMode::truncate: return {bound, constant(kernels::narrow<T>(bound)), itself};
        case ThresholdMode::to_zero: return {bound, itself, zero};
        default: return {bound, zero, itself};
    }
}

// An equivalent threshold whose level is within the range of T. Below that range, every sample is above the
// level.
template <class T>
kernels::Threshold<T> within_range(kernels::Threshold<T> threshold) {
    if constexpr (!kernels::is_float<T>) {
        if (threshold.level < kernels::lowest<T>)
            return {kernels::lowest<T>, threshold.above, threshold.above};
        threshold.level = kernels::lesser<kernels::Wide<T>>(threshold.level, kernels::highest<T>);
    }
    return threshold;
}

PointwiseNode threshold_node(double level, double value, ThresholdMode mode) {
    return pointwise<kernels::ThresholdFunctors>("threshold", [=](auto& threshold, const Binding& binding) {
        threshold = within_range(
            make_threshold<typename std::decay_t<decltype(threshold)>::Sample>(binding, level, value, mode));
    });
}

template <class T, int Channels>
void set_range(kernels::InRange<T, Channels>& range, const Binding& binding, const Scalar& lower,
               const Scalar& upper) {
    for (int channel = 0; channel < Channels; ++channel) {
        const auto bound = [&](const char* name, const Scalar& values) {
            const Parameter parameter(binding, name);
            return parameter.not_nan(parameter.for_channel(values, channel, Channels));
        };
        const auto first = comparable<T>(bound("lower", lower), Toward::up);
        const auto last = comparable<T>(bound("upper", upper), Toward::down);
        range.ranges[channel] =
            kernels::Range<kernels::Wide<T>>::of(first, last, channel == 0 && lower[0] > upper[0]);
    }
}

PointwiseNode in_range_node(const Scalar& lower, const Scalar& upper) {
    return pointwise<kernels::InRangeFunctors>(
        "in_range", [=](auto& range, const Binding& binding) { set_range(range, binding, lower, upper); });
}

}  // namespace

PointwiseNode stored_level_node(const char* name, const int* level, double value, ThresholdMode mode) {
    return pointwise<kernels::StoredLevelFunctors>(name, [=](auto& threshold, const Binding& binding) {
        using Sample = typename std::decay_t<decltype(threshold)>::Sample;
        threshold = {level, make_threshold<Sample>(binding, 0, value, mode), mode == ThresholdMode::truncate};
    });
}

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

Pipeline& Pipeline::threshold(double level, double value, ThresholdMode mode,
                              const StepOptions<WriteOptions>& options) {
    return append(step(threshold_node(level, value, mode), options));
}

Pipeline& Pipeline::in_range(const Scalar& lower, const Scalar& upper) {
    return append(step(in_range_node(lower, upper), {}));
}

}  // namespace cuimg
