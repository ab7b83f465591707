// What the library takes a GPU to be. Whatever depends on the GPU asks here, so that the tests can pretend to
// have another.
#pragma once

#include <cuimg/gpu.hpp>

#include <optional>

namespace cuimg::gpu {

struct Description {
    ComputeCapability capability;
    int multiprocessors = 0;
    // The next three are for each multiprocessor.
    int threads = 0;
    int blocks = 0;
    int shared_bytes = 0;
    bool has_memory_pools = false;

    // As nvcc writes it: 86 for a compute capability of 8.6.
    int architecture() const { return 10 * capability.major + capability.minor; }
};

// The GPU that CUIMG_TEST_GPU names, if it is set. Throws if there is no such name.
const std::optional<Description>& pretended_gpu();

}  // namespace cuimg::gpu
