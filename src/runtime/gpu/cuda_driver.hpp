// The driver's functions are looked up through the runtime, not linked, so that the library still loads where
// there is no driver.
#pragma once

#include "src/runtime/gpu/cuda_error.hpp"

// The driver's function of this name. Each use looks it up once.
#define CUIMG_DRIVER(name)                                                                   \
    ([] {                                                                                    \
        static auto* const looked_up = ::cuimg::gpu::driver_function<decltype(name)>(#name); \
        return looked_up;                                                                    \
    }())

namespace cuimg::gpu {

// Only once the runtime has found a driver.
template <class Function>
Function* driver_function(const char* name) {
    void* address = nullptr;
#if CUDART_VERSION >= 12050
    cudaGetDriverEntryPointByVersion(name, &address, 12000, cudaEnableDefault, nullptr);
#else
    cudaGetDriverEntryPoint(name, &address, cudaEnableDefault, nullptr);
#endif
    return reinterpret_cast<Function*>(address);
}

// The driver's codes are the runtime's.
inline void check(const char* operation, CUresult result) {
    check(operation, static_cast<cudaError_t>(result));
}

}  // namespace cuimg::gpu
