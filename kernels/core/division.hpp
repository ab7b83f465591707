#pragma once

#include "kernels/core/base.hpp"

namespace cuimg::kernels {

// `a / b` for a `b` that many quotients share. A correctly rounded reciprocal and one step of Newton's method
// round as a division does, within the range of integer samples.
template <class Float>
CUIMG_FN Float over_constant(Float a, Float b) {
    const Float reciprocal = 1 / b;
    const Float rough = a * reciprocal;
    const Float refined = multiply_add(multiply_add(-rough, b, a), reciprocal, rough);
    return is_nan(refined) ? rough : refined;
}

}  // namespace cuimg::kernels
