#pragma once

#include "bench/harness/case.hpp"

namespace cuimg::bench {

// NPP gets these too.
inline constexpr BilateralWeights bilateral_weights{5, 30, 2};
inline constexpr AdaptiveLevel adaptive_level{31, 5};

// The large and the non-linear filters.
std::vector<Case> window_cases();

}  // namespace cuimg::bench
