// The kernels for cubic warps and remaps.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/functors/parts/mapper.hpp"

namespace cuimg::kernels {

CUIMG_COMPILE_AHEAD(MappingEngine, BlendingMappers<CubicTaps>);

}  // namespace cuimg::kernels
