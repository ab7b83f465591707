// What launches of the library's kernels and of fused kernels share.
#pragma once

#include <functional>

#include "src/runtime/gpu/runtime.hpp"

namespace cuimg::gpu {

// Whether the current GPU and the driver have programmatic dependent launch.
bool has_dependent_launch(const char* operation);

// `count_blocks()` gives Capacity::blocks, if this thread does not remember it for the kernel.
Capacity remembered_capacity(const char* operation, const void* kernel, int block_threads,
                             const std::function<int()>& count_blocks);

}  // namespace cuimg::gpu
