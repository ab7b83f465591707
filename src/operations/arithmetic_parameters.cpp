#include "src/operations/arithmetic_parameters.hpp"

namespace cuimg {

int checked_scale(const Binding& binding, Scale scale) {
    if (scale.exponent < -max_scale || scale.exponent > max_scale) {
        fail(ErrorCode::invalid_argument, binding.operation, "scale is ", scale.exponent,
             "; accepted: ", -max_scale, " to ", max_scale);
    }
    return scale.exponent;
}

}  // namespace cuimg
