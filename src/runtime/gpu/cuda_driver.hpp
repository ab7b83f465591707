// The driver's functions are looked up through the runtime, not linked, so that the library still loads where
// there is no driver.
#pragma once

#include <cuda.h>
#include <cuda_runtime_api.h>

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

}  // namespace cuimg::gpu
