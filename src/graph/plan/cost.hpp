// Estimates how long a kernel takes, so that the planner can choose where to cut a chain.
//
// The unit is the time in which an H100 issues one instruction for each pixel: about 1 us at 8K. Other GPUs
// have about as many instructions for each byte that they move, or more. A wrong estimate costs time, and
// never a byte.
#pragma once

#include <optional>

#include "src/graph/plan/graph.hpp"

namespace cuimg {

// The limits that the engines share.
bool is_within_kernel_limits(const Subgraph& group);

// Empty if the steps do not fit in one kernel, or if several would take too long to compile as one.
std::optional<double> kernel_time(const Graph& graph, const Subgraph& group);

}  // namespace cuimg
