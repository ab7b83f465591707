// All that the library asks of the CUDA runtime. cuda_*.cpp implement it, and without CUDA, absent.cpp does.
// `operation` is the name for errors.
#pragma once

#include <cuimg/detail/resource.hpp>
#include <cuimg/image_view.hpp>
#include <cuimg/stream.hpp>

#include <cstddef>

#include "kernels/registry.hpp"

namespace cuimg::gpu {

inline constexpr bool built_with_cuda = CUIMG_WITH_CUDA;

detail::Resource allocate(const char* operation, std::size_t bytes, Memory memory);
void release(void* handle, detail::Origin origin) noexcept;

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

}  // namespace cuimg::gpu
