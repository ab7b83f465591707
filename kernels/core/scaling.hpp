// Multiplying by 2^-scale, for a scale of -31 to 31, and rounding the product once.
#pragma once

#include "kernels/core/base.hpp"

namespace cuimg::kernels {

enum class RoundingRule { half_to_even, half_away_from_zero, toward_zero };

// 2^-scale, which is exact in float too.
CUIMG_FN constexpr double scale_factor(int scale) {
    return scale < 0 ? static_cast<double>(1ULL << -scale) : 1 / static_cast<double>(1ULL << scale);
}

// The same as two shifts, of which at least one is 0.
struct Shifts {
    int left;
    int right;

    CUIMG_FN static Shifts of(int scale) { return {greater(-scale, 0), greater(scale, 0)}; }
};

// For integers with too many bits for a float. The result is exact as far as s32 reaches, and beyond that on
// the right side of it.
struct IntegerScaling {
    Shifts shifts;
    s64 limit;  // Keeps a left shift from overflowing.
    u32 below_half;
    u32 tie_breaker;

    CUIMG_FN static IntegerScaling of(int scale) {
        if (scale <= 0) return {Shifts::of(scale), 1LL << 31, 0, 0};
        return {Shifts::of(scale), 1LL << 62, (1U << (scale - 1)) - 1, 1};
    }

    CUIMG_FN s64 operator()(s64 x) const {
        const auto raised = static_cast<s64>(static_cast<u64>(clamp(x, -limit, limit)) << shifts.left);
        const u32 odd = static_cast<u32>(raised >> shifts.right) & tie_breaker;
        return (raised + (below_half + odd)) >> shifts.right;
    }
};

}  // namespace cuimg::kernels
