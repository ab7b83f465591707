// The kernels for cubic warps.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/functors/parts/warp_methods.hpp"

namespace cuimg::kernels {

CUIMG_COMPILE_AHEAD(GatherEngine, Warps<MatrixWarp, CubicTaps>);

}  // namespace cuimg::kernels
