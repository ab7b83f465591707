// Decides which steps share a kernel.
#pragma once

#include <cstddef>
#include <vector>

#include "src/graph/fusion/steps.hpp"

namespace cuimg {

// Cuts the steps into groups, each of which fits in one kernel with `parameter_bytes` of parameters.
//
// Fusing saves the trips through memory, but every step before a filter must then compute that filter's halo
// too. So a chain is also cut where cost.hpp expects that to be faster.
std::vector<Steps> plan(Steps steps, std::size_t parameter_bytes);

}  // namespace cuimg
