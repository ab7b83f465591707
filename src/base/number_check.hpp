// Checks a caller's numbers, and puts them in the form that functors keep.
#pragma once

#include <cuimg/per_channel.hpp>

#include <cmath>
#include <limits>

#include "kernels/core/sample.hpp"
#include "src/base/call.hpp"
#include "src/base/fail.hpp"

namespace cuimg {

// One parameter of a call, by the name that it has in the public header.
class NumberCheck {
public:
    NumberCheck(const char* operation, const char* name) : operation_(operation), name_(name) {}
    NumberCheck(const Binding& binding, const char* name) : NumberCheck(binding.operation, name) {}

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

private:
    void check_magnitude(double value, double limit) const;

    const char* operation_;
    const char* name_;
};

}  // namespace cuimg
