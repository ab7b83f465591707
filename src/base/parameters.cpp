#include "src/base/parameters.hpp"

#include <algorithm>
#include <cstring>

namespace cuimg {

double Parameter::not_nan(double value) const {
    if (std::isnan(value)) {
        fail(ErrorCode::invalid_argument, operation_, name_, " is NaN; it must be a number");
    }
    return value;
}

double Parameter::for_channel(const Scalar& values, int channel, int channels) const {
    if (values.size() == 1) return values[0];
    if (values.size() == channels) return values[channel];
    fail(ErrorCode::invalid_argument, operation_, name_, " has ", values.size(),
         " values; accepted: one for all channels, or one for each of the ", channels);
}

void Parameter::check_magnitude(double value, double limit) const {
    if (std::abs(not_nan(value)) > limit) {
        fail(ErrorCode::invalid_argument, operation_, name_, " is ", value, "; it must be within +-", limit);
    }
}

void Parameter::repeat_to_fill(void* bytes, std::size_t pattern_bytes, std::size_t all_bytes) {
    for (std::size_t filled = pattern_bytes; filled < all_bytes; filled *= 2) {
        std::memcpy(static_cast<char*>(bytes) + filled, bytes, std::min(filled, all_bytes - filled));
    }
}

}  // namespace cuimg
