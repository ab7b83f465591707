// The kernels for nearest and bilinear warps and remaps.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/functors/parts/mapper.hpp"

namespace cuimg::kernels {

CUIMG_COMPILE_AHEAD(MappingEngine, NearestMappers);
CUIMG_COMPILE_AHEAD(MappingEngine, BlendingMappers<BilinearTaps>);

}  // namespace cuimg::kernels
