/// @file
/// Listing the GPUs and choosing one.
#pragma once

#include <cuimg/detail/export.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace cuimg {

/// A GPU's architecture: 9.0 is sm_90.
struct ComputeCapability {
    int major = 0;
    int minor = 0;
};

/// One GPU and its limits. Sizes are in bytes.
struct GpuInfo {
    int index = 0;  ///< What select_gpu() takes.
    std::string name;
    ComputeCapability compute_capability;
    std::size_t memory = 0;
    std::size_t l2_cache = 0;
    int multiprocessors = 0;
    std::size_t shared_memory_per_block = 0;
    std::size_t shared_memory_per_multiprocessor = 0;
    int registers_per_block = 0;
    int registers_per_multiprocessor = 0;
    int threads_per_block = 0;
    int threads_per_multiprocessor = 0;
};

/// How many GPUs can be used. Without a driver, or in a build without CUDA, that is 0 and not an error.
CUIMG_API int gpu_count();

/// The GPUs that can be used.
CUIMG_API std::vector<GpuInfo> list_gpus();

/// The index of the calling thread's GPU.
CUIMG_API int current_gpu();

/// Makes a GPU the calling thread's, as `cudaSetDevice` does. Where there is none, the Error says why.
CUIMG_API void select_gpu(int index);

}  // namespace cuimg
