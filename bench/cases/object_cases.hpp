#pragma once

#include "bench/harness/case.hpp"

namespace cuimg::bench {

inline constexpr CannyThresholds canny_thresholds{50, 150};

// NPP's Canny keeps most of the weak candidates, so its result is nearest to cuimg's with these.
inline constexpr CannyThresholds npp_canny_thresholds{canny_thresholds.low, canny_thresholds.low};

std::vector<Case> object_cases();

}  // namespace cuimg::bench
