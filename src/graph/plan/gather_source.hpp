// Writes the source of a fused kernel of the gather engine.
#pragma once

#include "src/graph/plan/gather_plan.hpp"
#include "src/graph/plan/source_text.hpp"

namespace cuimg {

std::string gather_source(const GatherPlan& plan, const StepParameters& parameters);

}  // namespace cuimg
