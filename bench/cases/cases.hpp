// The GPU's cases.
#pragma once

#include "bench/harness/case.hpp"

namespace cuimg::bench {

std::vector<Case> single_calls();
std::vector<Case> chains();
std::vector<Case> graphs();
std::vector<Case> fused_geometry_cases();
std::vector<Case> measuring_cases();

// Every operation in every format that it takes, aligned and not, as
// `sweep:FAMILY:OPERATION:FORMAT[_nhwc][_unaligned]`.
std::vector<Case> swept_cases();

}  // namespace cuimg::bench
