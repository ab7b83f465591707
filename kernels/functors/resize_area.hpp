// The kernels for resizing by area. Which engine runs one depends on how much the image shrinks.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/functors/parts/interpolation.hpp"

namespace cuimg::kernels {

CUIMG_COMPILE_AHEAD(GatherEngine, Resizes<Area>);
CUIMG_COMPILE_AHEAD(WideAreaEngine, Resizes<Area>);

}  // namespace cuimg::kernels
