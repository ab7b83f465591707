// Where an output column or row lies in the source of a resize.
//
// A position is defined as a product in double, as in OpenCV, and its last bit can decide which pixel is
// nearest. GeForce and Jetson GPUs are 64 times slower at doubles than at floats, so that product is made
// here from integers, with the same bits.
#pragma once

#include "kernels/core/bits.hpp"

namespace cuimg::kernels {

inline constexpr int double_digits = 53;  // The bits of a double's significand.

// OpenCV's scale is 1 / (target / source), which is not always source / target.
inline double resize_scale(int source, int target) {
    return 1.0 / (static_cast<double>(target) / source);
}

// A number of source pixels, in fixed point.
struct Position {
    u32 whole;
    u64 fraction;  // In units of 2^-64.

    // Rounded to nearest, as a cast from double is.
    CUIMG_FN float fraction_as_float() const {
        // A 64-bit conversion would run in the GPU's unit for doubles. 32 bits do as well if their last says
        // whether any later bit is set.
        const int zeros = leading_zeros(fraction | 1);
        const u64 normal = fraction << zeros;
        const u32 top = static_cast<u32>(normal >> 32) | (static_cast<u32>(normal) != 0 ? 1 : 0);
        return static_cast<float>(top) * bit_cast<float>(static_cast<u32>(127 - 32 - zeros) << 23);
    }
};

struct ResizedAxis {
    int source;
    int target;
    // Half the scale, exactly, in units of 2^-96. The lowest word is first.
    u32 half_scale[4];

    // `scale` is resize_scale(source, target), so it lies between 2^-31 and 2^31.
    CUIMG_FN static ResizedAxis of(int source, int target, double scale) {
        constexpr u64 leading_one = u64{1} << (double_digits - 1);
        const auto bits = bit_cast<u64>(scale);
        const u64 significand = leading_one | (bits & (leading_one - 1));
        const int exponent = static_cast<int>(bits >> (double_digits - 1)) - 1023;
        const int shift = exponent - double_digits + 96;  // From 12 to 73.
        const u64 low = shift < 64 ? significand << shift : 0;
        const u64 high = shift < 64 ? significand >> (64 - shift) : significand << (shift - 64);
        return {source,
                target,
                {static_cast<u32>(low), static_cast<u32>(low >> 32), static_cast<u32>(high),
                 static_cast<u32>(high >> 32)}};
    }

    // halves / 2.0 * scale. From 0.5 on it is exactly what the product in double is.
    CUIMG_FN Position at(u32 halves) const {
        const u64 word_0 = u64{halves} * half_scale[0];
        const u64 word_1 = u64{halves} * half_scale[1] + (word_0 >> 32);
        const u64 word_2 = u64{halves} * half_scale[2] + (word_1 >> 32);
        const u32 whole = halves * half_scale[3] + static_cast<u32>(word_2 >> 32);
        // Of the lowest word, rounding needs to know only whether it is 0.
        const u64 fraction =
            word_2 << 32 | static_cast<u32>(word_1) | (static_cast<u32>(word_0) != 0 ? 1 : 0);

        // Each bit of the whole part costs a double one of the fraction. Ties go to even.
        const u64 last_place = u64{1} << (64 - double_digits + 32 - leading_zeros(whole));
        const u64 rounded = fraction + last_place / 2 - ((fraction & last_place) == 0 ? 1 : 0);
        return {whole + (rounded < fraction ? 1 : 0), rounded & (0 - last_place)};
    }
};

}  // namespace cuimg::kernels
