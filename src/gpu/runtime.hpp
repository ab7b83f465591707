// All that the library asks of the CUDA runtime. cuda_*.cpp implement it, and without CUDA, absent.cpp does.
// `operation` is the name for errors.
#pragma once

#include <cuimg/detail/resource.hpp>
#include <cuimg/gpu.hpp>
#include <cuimg/image_view.hpp>
#include <cuimg/stream.hpp>

#include <array>
#include <cstddef>
#include <string>

#include "kernels/core/registry.hpp"

namespace cuimg::gpu {

inline constexpr bool built_with_cuda = CUIMG_WITH_CUDA;

detail::Resource allocate(const char* operation, std::size_t bytes, Memory memory);
void release(void* handle, detail::Origin origin) noexcept;

// Whether a resource's GPU has not been reset since it was made.
bool is_alive(detail::Origin origin) noexcept;

// Device memory in stream order. A pool keeps what it is given back. Where the driver has no pools, as for
// some virtual GPUs, the handle is null, and giving back waits for the GPU.
detail::Resource make_pool(const char* operation);
void* take(const char* operation, const detail::Resource& pool, std::size_t bytes, StreamRef stream);
void give_back(const detail::Resource& pool, void* memory, StreamRef stream) noexcept;

// Where kernels find pinned memory.
void* device_address(const char* operation, const void* pinned);

ComputeCapability compute_capability(int gpu);

// Starts a copy to, from or within device memory.
void start_copy(const char* operation, ConstImageView src, ImageView dst, StreamRef stream);

// Without a GPU there is nothing to wait for, so that is no error.
void wait_for(const char* operation, StreamRef stream);

// Every kernel takes its engine's arguments and a functor.
struct Launch {
    kernels::KernelAddress kernel;
    unsigned blocks;
    unsigned warps_per_block;
    void* arguments;
    void* functor;
    std::size_t shared_bytes = 0;
};

void launch(const char* operation, const Launch& launch, StreamRef stream);

inline constexpr const char* fused_kernel_name = "cuimg_fused";

// A kernel that was compiled at run time. Its blocks have one warp.
struct LoadedKernel {
    void* handle = nullptr;
    int multiprocessors = 0;
    int resident_warps = 0;  // How many each holds at once.
};

// For the current GPU. `code` must last as long as the process. Throws jit::Unavailable if the driver refuses
// it.
LoadedKernel load_kernel(const std::string& code);

void launch(const char* operation, const LoadedKernel& kernel, unsigned warps,
            std::array<const void*, 4> parameters, StreamRef stream);

}  // namespace cuimg::gpu
