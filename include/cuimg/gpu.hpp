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

/// How much working memory the library keeps on each GPU when no pipeline is using it, so that the next need
/// not allocate. The pool has the images between a pipeline's kernels. The staging buffers, in pinned and in
/// device memory together, carry host images.
inline constexpr std::size_t kept_pool_bytes = std::size_t{256} << 20;
inline constexpr std::size_t kept_staging_bytes = std::size_t{128} << 20;

/// Frees all of both that no run is using, on every GPU. Memory of work that is still queued stays. Pipelines
/// go on working, and allocate again.
CUIMG_API void release_cached_memory();

}  // namespace cuimg
