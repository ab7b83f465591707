// The kernels for pad.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/functors/parts/moves.hpp"

namespace cuimg::kernels {

using Pads = Gatherings<PaddingMove, BitPatterns>;
CUIMG_COMPILE_AHEAD(GatherEngine, Pads);

}  // namespace cuimg::kernels
