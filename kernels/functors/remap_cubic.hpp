// The kernels for cubic remaps.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/functors/parts/warp_methods.hpp"

namespace cuimg::kernels {

CUIMG_COMPILE_AHEAD(GatherEngine, Warps<TableWarp, CubicTaps>);

}  // namespace cuimg::kernels
