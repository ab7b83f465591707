// All that the library asks of the CUDA runtime. cuda_*.cpp implement it, and without CUDA, absent.cpp does.
// `operation` is the name for errors.
#pragma once

#include <cuimg/detail/resource.hpp>
#include <cuimg/gpu.hpp>
#include <cuimg/image_view.hpp>
#include <cuimg/stream.hpp>

#include <cstddef>
#include <memory>
#include <string>

#include "kernels/core/registry.hpp"
#include "src/runtime/gpu/description.hpp"

namespace cuimg::gpu {

inline constexpr bool built_with_cuda = CUIMG_WITH_CUDA;

// As current_gpu(), with errors that name the operation.
int current_index(const char* operation);

// A CUDA context: a GPU's primary one, or one that the user made.
struct Context {
    void* handle = nullptr;
    unsigned long long id = 0;  // Never reused.
    int gpu = 0;
};

// The calling thread's. If it has none, this starts the current GPU's primary context.
Context current_context(const char* operation);

// Makes a context the calling thread's, and afterwards gives the thread back the one that it had, or none.
// cudaSetDevice could not do that, and would start a primary context.
class ContextScope {
public:
    explicit ContextScope(const Context& context) noexcept;
    ~ContextScope();
    ContextScope(const ContextScope&) = delete;
    ContextScope& operator=(const ContextScope&) = delete;

private:
    bool is_entered_;
};

detail::Resource allocate(const char* operation, std::size_t bytes, Memory memory);
void release(void* handle, detail::Origin origin) noexcept;

// False if the resource's context has been destroyed or reset since it was made.
bool is_alive(detail::Origin origin) noexcept;

// Stream-ordered memory from the current GPU's pool. While any lease exists, the pool keeps freed memory for
// its next allocations; otherwise it keeps up to kept_pool_bytes. Where the driver has no pools, as for some
// virtual GPUs, this is cudaMalloc and cudaFree, and take() throws during a capture.
class PoolLease {
public:
    explicit PoolLease(const char* operation);
    ~PoolLease();
    PoolLease(const PoolLease&) = delete;
    PoolLease& operator=(const PoolLease&) = delete;

    // Frees memory after the work that the stream has by then.
    struct GiveBack {
        const PoolLease* lease;
        StreamRef stream;
        void operator()(void* memory) const noexcept;
    };
    using Taken = std::unique_ptr<void, GiveBack>;

    Taken take(const char* operation, std::size_t bytes, StreamRef stream) const;

private:
    int gpu_;
    void* handle_ = nullptr;
};

// Hands the free memory of every pool back to the driver.
void trim_pools();

bool is_capturing(const char* operation, StreamRef stream);

// A marker is an event without a time, which costs a stream less.
detail::Resource create_marker(const char* operation);
// Makes it happen after the stream's work so far. If that is being captured, it happens in each replay.
void place_marker(const char* operation, const detail::Resource& marker, StreamRef stream);
// Holds the stream's later work back until it has happened.
void wait_for_marker(const char* operation, const detail::Resource& marker, StreamRef stream);

// It does not wait. The marker was not placed in a capture.
bool has_happened(const char* operation, const detail::Resource& marker);

// The address at which kernels can reach pinned host memory.
void* device_address(const char* operation, const void* pinned);

// Whether an address is in host memory that CUDA knows nothing of. False without a GPU.
bool is_pageable(const void* address);

// The current GPU, or the one that the tests pretend it to be.
Description description(const char* operation);

// The architecture whose instructions the library's kernels have on the current GPU. That is older than the
// GPU's own where they run through PTX. All are built alike, so `any_kernel` tells.
int kernel_architecture(const char* operation, kernels::KernelAddress any_kernel);

// Starts a copy to, from or within device memory.
void start_copy(const char* operation, ConstImageView src, ImageView dst, StreamRef stream);

// Synchronises the stream. Without a GPU there is nothing to wait for, so that is no error.
void wait_for(const char* operation, StreamRef stream);

// What the current GPU has room for, of one kernel's blocks.
struct Capacity {
    int multiprocessors;
    int blocks;        // On each multiprocessor, if they had no dynamic shared memory.
    int shared_bytes;  // Of each multiprocessor.
};

// Each thread remembers the answers, so a kernel must always be asked about with the same block size.
Capacity capacity(const char* operation, kernels::KernelAddress kernel, int block_threads);

// Every kernel takes two parameters: its engine's arguments, and a functor.
struct Launch {
    unsigned blocks;
    unsigned warps_per_block;
    const void* arguments;
    const void* functor;
    std::size_t shared_bytes = 0;  // Dynamic shared memory.
};

// Both kinds of launch overlap with the stream's previous kernel where the GPU can. So the kernel must use
// kernels/engines/shared/dependent_launch.cuh.
void launch(const char* operation, kernels::KernelAddress kernel, const Launch& launch, StreamRef stream);

inline constexpr const char* fused_kernel_name = "cuimg_fused";

// A kernel that was compiled at run time.
struct LoadedKernel {
    void* handle = nullptr;
};

// For the current GPU. `code` must last as long as the process. Throws jit::Unavailable if the driver refuses
// the code, and Error if the context is at fault.
LoadedKernel load_kernel(const char* operation, const std::string& code);

Capacity capacity(const char* operation, LoadedKernel kernel, int block_threads);
void launch(const char* operation, LoadedKernel kernel, const Launch& launch, StreamRef stream);

}  // namespace cuimg::gpu
