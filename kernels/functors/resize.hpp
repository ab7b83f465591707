// The samplers for nearest and bilinear resizing.
#pragma once

#include "kernels/functors/parts/resize_sampler.hpp"

namespace cuimg::kernels {

using NearestResizes = JoinEach<ResizeBy<Nearest>::Of, BitPatterns>;
CUIMG_COMPILE_AHEAD(SamplingEngine, NearestResizes);
CUIMG_COMPILE_AHEAD(SamplingEngine, BlendingResizes<Bilinear>);

}  // namespace cuimg::kernels
