// What launches of the library's kernels and of fused kernels share.
#pragma once

namespace cuimg::gpu {

// Whether the current GPU and the driver have programmatic dependent launch.
bool has_dependent_launch(const char* operation);

}  // namespace cuimg::gpu
