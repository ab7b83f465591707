// Estimates how long a kernel takes, so that the planner can choose where to cut a chain.
//
// The unit is the time in which an H100 issues one instruction for each pixel: about 1 us at 8K. Other GPUs
// have about as many instructions for each byte that they move, or more. A wrong estimate costs time, and
// never a byte.
#pragma once

#include <optional>

#include "src/graph/fusion/steps.hpp"

namespace cuimg {

// For each pixel. The steps are all pointwise.
double pointwise_instructions(Steps steps);

// Empty if the steps do not fit in one kernel of the tile engine.
std::optional<double> kernel_time(Steps steps);

}  // namespace cuimg
