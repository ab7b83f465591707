#include "src/operations/arithmetic_parameters.hpp"

#include <algorithm>
#include <cmath>

#include "src/base/sample_type.hpp"

namespace cuimg {

int checked_scale(const Binding& binding, Scale scale) {
    if (scale.exponent < -max_scale || scale.exponent > max_scale) {
        fail(ErrorCode::invalid_argument, binding.operation, "scale is ", scale.exponent,
             "; accepted: ", -max_scale, " to ", max_scale);
    }
    return scale.exponent;
}

bool is_whole(const Scalar& constant, Type type) {
    return with_sample_type(type, [&](auto sample) {
        using Sample = decltype(sample);
        return !kernels::is_float<Sample> && std::all_of(constant.begin(), constant.end(), [](double value) {
            return kernels::widen<double>(kernels::narrow<Sample>(value)) == value;
        });
    });
}

}  // namespace cuimg
