// The kernels for the resizes in two passes.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/functors/parts/two_pass.hpp"

namespace cuimg::kernels {

CUIMG_COMPILE_AHEAD(GatherEngine, ByteTwoPasses);
CUIMG_COMPILE_AHEAD(GatherEngine, FloatTwoPasses);
CUIMG_COMPILE_AHEAD(TwoPassEngine, CompensatedResizers);
CUIMG_COMPILE_AHEAD(TwoPassEngine, FloatResizers);
CUIMG_COMPILE_AHEAD(TwoPassEngine, PillowResizers);

}  // namespace cuimg::kernels
