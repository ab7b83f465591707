// The CPU's engines: they walk the images of a checked call, and hand stretches of rows to a loop.
#pragma once

#include "kernels/core/border.hpp"
#include "src/cpu/pointwise_loop.hpp"
#include "src/cpu/stencil_loop.hpp"
#include "src/dispatch/call.hpp"

namespace cuimg::cpu {

void run_pointwise(const Call& call, PointwiseLoop loop, const void* functor, int elements_per_pixel);

void run_stencil(const Call& call, StencilLoop loop, const void* filter, int radius,
                 kernels::BorderRule border);

}  // namespace cuimg::cpu
