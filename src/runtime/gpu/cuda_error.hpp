// Turns the CUDA runtime's status codes into errors.
#pragma once

#include <cuimg/image_view.hpp>

#include <cstddef>
#include <string>

#include "src/runtime/gpu/cuda_api.hpp"

namespace cuimg::gpu {

bool means_no_gpu(cudaError_t status);

// True after main has returned and the runtime has shut down, which has released everything.
bool has_shut_down() noexcept;

// The runtime also keeps a failure for cudaGetLastError, where the caller would take it for their own.
void forget(cudaError_t status) noexcept;

// `attempt` says what failed, if the operation's name does not.
[[noreturn]] void fail_with(const char* operation, cudaError_t status, const std::string& attempt = {});
[[noreturn]] void fail_to_allocate(const char* operation, cudaError_t status, std::size_t bytes,
                                   Memory memory);

inline void check(const char* operation, cudaError_t status) {
    if (status != cudaSuccess) fail_with(operation, status);
}

}  // namespace cuimg::gpu
