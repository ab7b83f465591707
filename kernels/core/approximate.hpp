// The GPU's one-instruction approximations, good to 2 ulp for normal numbers. The CPU's are better. A functor
// may use them only where it provably rounds to the same integer with either.
#pragma once

#include "kernels/core/base.hpp"

namespace cuimg::kernels {

CUIMG_FN float approximate_reciprocal(float x) {
#ifdef __CUDA_ARCH__
    asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(x));
    return x;
#else
    return 1 / x;
#endif
}

// Exactly 1 / x, for a magnitude from 2^-125 to 2^125. It is the compiler's own sequence, without the branch
// for other numbers.
CUIMG_FN float reciprocal_of_ordinary(float x) {
#ifdef __CUDA_ARCH__
    const float rough = approximate_reciprocal(x);
    return multiply_add(rough, multiply_add(-x, rough, 1.0F), rough);
#else
    return 1 / x;
#endif
}

// `x` must be a whole number. The relative error is below 2^-40.
CUIMG_FN double approximate_reciprocal(double x) {
#ifdef __CUDA_ARCH__
    const double rough = approximate_reciprocal(static_cast<float>(x));
    return x == 0 ? rough : multiply_add(multiply_add(-rough, x, 1.0), rough, rough);
#else
    return 1 / x;
#endif
}

CUIMG_FN float approximate_log2(float x) {
#ifdef __CUDA_ARCH__
    asm("lg2.approx.ftz.f32 %0, %0;" : "+f"(x));
    return x;
#else
    return log2f(x);
#endif
}

// The relative error is at most 2^-23.
CUIMG_FN float rough_root(float x) {
#ifdef __CUDA_ARCH__
    asm("sqrt.approx.ftz.f32 %0, %0;" : "+f"(x));
    return x;
#else
    return sqrtf(x);
#endif
}

// approximate_quotient() and approximate_root() add a step of Newton's method, so a result that a float can
// hold is exact. Unlike `/` and sqrtf, they have no slow path for 0.

// Not finite if b is 0.
CUIMG_FN float approximate_quotient(float a, float b) {
#ifdef __CUDA_ARCH__
    const float reciprocal = approximate_reciprocal(b);
    const float quotient = a * reciprocal;
    return multiply_add(multiply_add(-quotient, b, a), reciprocal, quotient);
#else
    return a / b;
#endif
}

// `x` must be a whole number.
CUIMG_FN float approximate_root(float x) {
#ifdef __CUDA_ARCH__
    float reciprocal = x + 1e-20F;  // Keeps the reciprocal of 0 finite.
    asm("rsqrt.approx.ftz.f32 %0, %0;" : "+f"(reciprocal));
    const float root = x * reciprocal;
    return multiply_add(multiply_add(-root, root, x), 0.5F * reciprocal, root);
#else
    return sqrtf(x);
#endif
}

// `x` must be a whole number. The tiny term keeps 0 off the GPU's slow path, and changes no other root.
CUIMG_FN double approximate_root(double x) {
    return ::sqrt(x + 1e-40);
}

}  // namespace cuimg::kernels
