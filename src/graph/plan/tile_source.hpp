// Writes the source of a fused kernel for the tile engine.
#pragma once

#include <string>

#include "src/graph/plan/tile_plan.hpp"

namespace cuimg {

std::string tile_source(const TilePlan& plan, const StepParameters& parameters);

}  // namespace cuimg
