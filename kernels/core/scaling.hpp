// The scale factor and the rounding rule of the NPP-style arithmetic. A scale is from -31 to 31.
#pragma once

#include "kernels/core/base.hpp"

namespace cuimg::kernels {

enum class RoundingRule { half_to_even, half_away_from_zero, toward_zero };

// 2^-scale, which is exact in float too.
CUIMG_FN constexpr double scale_factor(int scale) {
    return scale < 0 ? static_cast<double>(1ULL << -scale) : 1 / static_cast<double>(1ULL << scale);
}

}  // namespace cuimg::kernels
