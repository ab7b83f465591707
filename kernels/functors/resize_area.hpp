// The samplers for resizing by area. Which engine runs them depends on how much the image shrinks.
#pragma once

#include "kernels/functors/parts/resize_sampler.hpp"

namespace cuimg::kernels {

using AreaResizes = BlendingResizes<Area>;
CUIMG_COMPILE_AHEAD(SamplingEngine, AreaResizes);
CUIMG_COMPILE_AHEAD(WideAreaEngine, AreaResizes);

}  // namespace cuimg::kernels
