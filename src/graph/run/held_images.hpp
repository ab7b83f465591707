// Runs a program that needs some images whole, on images that are not all on the GPU. The images between its
// sections are held on the GPU, and every other section is streamed.
#pragma once

#include "src/graph/run/streaming.hpp"

namespace cuimg {

// The images have been checked. When it returns or throws, nothing touches them any more.
void run_with_held_images(const HostRun& run, const gpu::PoolLease& pool, Arguments images);

}  // namespace cuimg
