// Decides which steps share a kernel.
#pragma once

#include <cstddef>
#include <vector>

#include "src/graph/plan/graph.hpp"

namespace cuimg {

// The indices, in rising order, of steps that are to run on their own though they could be fused.
using LoneSteps = std::vector<int>;

// Cuts the steps into groups, each of which fits in one kernel with `parameter_bytes` of parameters.
//
// Fusing saves the trips through memory, but every step before a filter must then compute that filter's halo
// too. So the steps are also cut where cost.hpp expects that to be faster, and where code_size.hpp finds a
// kernel too long. They stay in the graph's order.
std::vector<Steps> plan(const Graph& graph, std::size_t parameter_bytes, const LoneSteps& lone);

}  // namespace cuimg
