#include "src/base/number_check.hpp"

namespace cuimg {

double NumberCheck::not_nan(double value) const {
    if (std::isnan(value)) {
        fail(ErrorCode::invalid_argument, operation_, name_, " is NaN; it must be a number");
    }
    return value;
}

double NumberCheck::for_channel(const Scalar& values, int channel, int channels) const {
    if (values.size() == 1) return values[0];
    if (values.size() == channels) return values[channel];
    fail(ErrorCode::invalid_argument, operation_, name_, " has ", values.size(),
         " values; accepted: one for all channels, or one for each of the ", channels);
}

void NumberCheck::check_magnitude(double value, double limit) const {
    if (std::abs(not_nan(value)) > limit) {
        fail(ErrorCode::invalid_argument, operation_, name_, " is ", value, "; it must be within +-", limit);
    }
}

}  // namespace cuimg
