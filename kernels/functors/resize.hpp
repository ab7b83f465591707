// The kernels for nearest and bilinear resizes.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/functors/parts/interpolation.hpp"

namespace cuimg::kernels {

CUIMG_COMPILE_AHEAD(GatherEngine, Resizes<Nearest>);
CUIMG_COMPILE_AHEAD(GatherEngine, Resizes<Bilinear>);

}  // namespace cuimg::kernels
