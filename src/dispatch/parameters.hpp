// Checks a caller's numbers, and puts them in the form that functors keep.
#pragma once

#include <cuimg/per_channel.hpp>

#include <cmath>
#include <limits>

#include "kernels/core/pixel.hpp"
#include "kernels/core/sample.hpp"
#include "src/core/fail.hpp"
#include "src/dispatch/operation.hpp"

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

    // Rounded and saturated. Only a float can be NaN.
    template <class Sample>
    Sample sample(double value) const {
        return kernels::narrow<Sample>(kernels::is_float<Sample> ? value : not_nan(value));
    }

    // The constant for one of so many channels.
    double for_channel(const Scalar& values, int channel, int channels) const;

    template <class T, class Convert>
    void spread(const Scalar& values, int channels, kernels::PerSlot<T>& slots, Convert convert) const {
        for (int slot = 0; slot < slots.size; ++slot) {
            slots.values[slot] = slot < channels ? convert(for_channel(values, slot, channels))
                                                 : slots.values[slot - channels];
        }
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

    const char* operation_;
    const char* name_;
};

}  // namespace cuimg
