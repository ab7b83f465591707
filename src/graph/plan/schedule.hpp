// Puts a graph's steps in the order in which they run.
#pragma once

#include <vector>

#include "src/graph/plan/graph.hpp"

namespace cuimg {

// The indices of the steps, in an order in which operands come first, and steps that could share a kernel are
// neighbours. It follows from the graph's shape alone, and not from the order in which the steps were added.
std::vector<int> schedule(const Graph& graph);

}  // namespace cuimg
