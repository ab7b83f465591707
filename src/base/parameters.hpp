// Checks a caller's numbers, and puts them in the form that functors keep.
#pragma once

#include <cuimg/per_channel.hpp>

#include <cmath>
#include <limits>

#include "kernels/core/pixel.hpp"
#include "kernels/core/sample.hpp"
#include "src/base/call.hpp"
#include "src/base/fail.hpp"

namespace cuimg {

// One parameter of a call, by the name that it has in the public header.
class Parameter {
public:
    Parameter(const char* operation, const char* name) : operation_(operation), name_(name) {}
    Parameter(const Binding& binding, const char* name) : Parameter(binding.operation, name) {}

    double not_nan(double value) const;

    template <class Real>
    Real finite(double value) const {
        check_magnitude(value, std::numeric_limits<Real>::max());
        return static_cast<Real>(value);
    }

    // Rounds and saturates. NaN is an error unless the sample is a float.
    template <class Sample>
    Sample sample(double value) const {
        return kernels::narrow<Sample>(kernels::is_float<Sample> ? value : not_nan(value));
    }

    // The value for `channel`, from a Scalar that must have either 1 value or `channels`.
    double for_channel(const Scalar& values, int channel, int channels) const;

    // Fills every slot with `convert(value)` for its channel.
    template <class T, class Convert>
    void spread(const Scalar& values, int channels, kernels::PerSlot<T>& slots, Convert convert) const {
        for (int c = 0; c < channels; ++c) slots.values[c] = convert(for_channel(values, c, channels));
        repeat_to_fill(slots.values, channels * sizeof(T), sizeof slots.values);
    }

    template <class Real>
    void spread_finite(const Scalar& values, int channels, kernels::PerSlot<Real>& slots) const {
        spread(values, channels, slots, [&](double value) { return finite<Real>(value); });
    }

    template <class Sample>
    void spread_samples(const Scalar& values, int channels, kernels::PerSlot<Sample>& slots) const {
        spread(values, channels, slots, [&](double value) { return sample<Sample>(value); });
    }

private:
    void check_magnitude(double value, double limit) const;
    static void repeat_to_fill(void* bytes, std::size_t pattern_bytes, std::size_t all_bytes);

    const char* operation_;
    const char* name_;
};

}  // namespace cuimg
