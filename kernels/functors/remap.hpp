// The kernels for nearest and bilinear remaps.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/functors/parts/warp_methods.hpp"

namespace cuimg::kernels {

CUIMG_COMPILE_AHEAD(GatherEngine, Warps<TableWarp, NearestTaps>);
CUIMG_COMPILE_AHEAD(GatherEngine, Warps<TableWarp, BilinearTaps>);

}  // namespace cuimg::kernels
