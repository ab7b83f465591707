// Rough counts of the GPU instructions that steps take. The planner estimates both a kernel's time and its
// size from them.
#pragma once

#include "src/graph/plan/step_traits.hpp"

namespace cuimg {

// For each pixel. A filter among the steps counts as nothing.
double pointwise_instructions(Steps steps);

// For each sample. See kernels/functors/parts/filter.hpp for the three functions.
struct FilterInstructions {
    double across;
    double down_and_finish;
};

FilterInstructions filter_instructions(const FilterCode& filter);

}  // namespace cuimg
