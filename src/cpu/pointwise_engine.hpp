// Walks the images of a checked call, and hands stretches of rows to a functor's loop.
#pragma once

#include "src/cpu/pointwise_loop.hpp"
#include "src/dispatch/call.hpp"

namespace cuimg::cpu {

void run_pointwise(const Call& call, PointwiseLoop loop, const void* functor, int elements_per_pixel);

}  // namespace cuimg::cpu
