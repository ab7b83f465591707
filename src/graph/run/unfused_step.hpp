// Runs one step with its node's own kernel or CPU loop.
#pragma once

#include "src/graph/plan/graph.hpp"
#include "src/graph/plan/pass_operands.hpp"

namespace cuimg {

// The subgraph has one step. `where` is Memory::host or Memory::device.
void run_unfused(const Subgraph& lone_step, const PassOperands& images, Memory where, StreamRef stream);

}  // namespace cuimg
