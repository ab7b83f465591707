// The last step of an L2 magnitude: sqrt(dx^2 + dy^2) * multiplier, for whole dx and dy.
//
// The result is defined in double, and the CPU computes it so. GeForce and Jetson GPUs are 64 times slower
// at doubles than at floats, so a GPU tries two estimates first, and takes one if it is too far from a
// rounding boundary to be wrong. One float does for most integer results. Two floats do for all but about one
// sample in 50000.
#pragma once

#include "kernels/core/approximate.hpp"
#include "kernels/core/boundary_rounding.hpp"
#include "kernels/functors/parts/separable.hpp"

namespace cuimg::kernels {

// What a result will be narrowed to.
enum class RoundedTo { float_sample, integer_sample };

struct MultipliedLength : Multiplied {
    // A square below this is the exact sum of two floats. Every square from an 8-bit image is.
    static constexpr int low_bits = 14;
    static constexpr u64 square_limit = u64{1} << (24 + low_bits);

    RoundedTo rounded_to;

    struct Estimate {
        float value;
        bool is_certain;  // Whether it narrows to the same sample as the result in double.
    };

    CUIMG_FN auto length_of(int dx, int dy) const {
#ifdef __CUDA_ARCH__
        const Estimate estimate = in_one_float(dx, dy);
        const float length = estimate.is_certain ? estimate.value : carefully(*this, dx, dy);
        return bit_cast<float>(bit_cast<u32>(with_sign_of(length, multiplier)) & kept_bits);
#else
        // The sum is exact in double too, and AVX2 cannot multiply 64-bit integers.
        return (*this)(::sqrt(static_cast<double>(dx) * dx + static_cast<double>(dy) * dy));
#endif
    }

    // The rest are for the multiplier's absolute value.

#ifdef __CUDACC__
    CUIMG_OUT_OF_LINE static float carefully(const MultipliedLength last, int dx, int dy) {
        const auto square = static_cast<u64>(s64{dx} * dx + s64{dy} * dy);
        const Estimate estimate = last.in_two_floats(square);
        if (estimate.is_certain) return estimate.value;
        const double length = ::sqrt(static_cast<double>(square)) * absolute(last.multiplier);
        return static_cast<float>(last.rounded_to == RoundedTo::integer_sample ? ::rint(length) : length);
    }
#endif

    CUIMG_FN Estimate in_one_float(int dx, int dy) const {
        // In units of 2^-24, the conversions, the sum, the root and the product add 1, 1, 2 and 1.
        constexpr float relative_error = 5.5F * 0x1p-24F;
        constexpr float saturates_any_output = 65536;
        const auto x = static_cast<float>(dx);
        const auto y = static_cast<float>(dy);
        const float length =
            fminf(rough_root(multiply_add(x, x, y * y)) * absolute(multiplier), saturates_any_output);
        const float nearest = length + integers_only<float> - integers_only<float>;
        const float farthest_off = multiply_add(length, relative_error, absolute(length - nearest));
        return {nearest, rounded_to == RoundedTo::integer_sample && farthest_off < 0.5F};
    }

    CUIMG_FN Estimate in_two_floats(u64 square) const {
        // The square is exactly sum + sum_error.
        const float high = static_cast<float>(static_cast<u32>(square >> low_bits)) * (1 << low_bits);
        const auto low = static_cast<float>(static_cast<u32>(square) % (1U << low_bits));
        const float sum = high + low;
        const float sum_error = low - (sum - high);

        // A step of Newton's method makes root + root_error good to about 44 bits. The tiny term is for 0.
        const float root = approximate_root(sum);
        const float residual = multiply_add(-root, root, sum) + sum_error;
        const float root_error = residual * approximate_reciprocal(multiply_add(2.0F, root, 1e-20F));

        // The result in double is within `slack` of product + tail. A perfect square's is exactly that.
        const float factor = absolute(multiplier);
        const float product = root * factor;
        const float tail = multiply_add(root_error, factor, multiply_add(root, factor, -product));
        const float slack = residual == 0 ? 0 : product * 0x1p-41F;
        const float least = rounded(product, tail - slack);
        const float most = rounded(product, tail + slack);

        const bool cannot_leave_floats = factor > 0x1p-60F && factor < 0x1p60F;
        return {least, least == most && square < square_limit && cannot_leave_floats};
    }

    CUIMG_FN float rounded(float product, float tail) const {
        if (rounded_to == RoundedTo::float_sample) return product + tail;
        return BoundaryRounding<float>::of(RoundingRule::half_to_even)(
            product, [&](float boundary) { return product - boundary + tail; });
    }
};

}  // namespace cuimg::kernels
