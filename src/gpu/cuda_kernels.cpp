// Loads and launches kernels that were compiled at run time. The runtime can do that only from CUDA 12.8 on.
#include <algorithm>
#include <map>
#include <mutex>

#include "kernels/layout/run.hpp"
#include "src/gpu/cuda_driver.hpp"
#include "src/gpu/cuda_error.hpp"
#include "src/gpu/runtime.hpp"
#include "src/jit/unavailable.hpp"

namespace cuimg::gpu {
namespace {

// The driver's codes are the runtime's.
cudaError_t status_of(CUresult result) {
    return static_cast<cudaError_t>(result);
}

// Unlike the runtime, the driver does not give a new thread a context.
void enter_context(const char* operation) {
    static auto* const get_current = driver_function<decltype(cuCtxGetCurrent)>("cuCtxGetCurrent");
    CUcontext context = nullptr;
    get_current(&context);
    if (context == nullptr) check(operation, cudaSetDevice(current_gpu()));
}

void check_loading(CUresult result) {
    const cudaError_t status = status_of(result);
    if (status == cudaErrorMemoryAllocation) fail_with("Pipeline", status, "cannot load a kernel");
    if (status != cudaSuccess)
        throw jit::Unavailable(std::string("the driver cannot load a kernel: ") + cudaGetErrorString(status));
}

// A library serves every GPU, and survives a reset. It is never unloaded, as a graph may hold its kernel.
CUkernel kernel_in(const std::string& code) {
    static auto* const load = driver_function<decltype(cuLibraryLoadData)>("cuLibraryLoadData");
    static auto* const get_kernel = driver_function<decltype(cuLibraryGetKernel)>("cuLibraryGetKernel");
    static auto& mutex = *new std::mutex;
    static auto& kernels = *new std::map<const std::string*, CUkernel>;

    const std::scoped_lock lock(mutex);
    CUkernel& kernel = kernels[&code];
    if (kernel == nullptr) {
        CUlibrary library = nullptr;
        check_loading(load(&library, code.c_str(), nullptr, nullptr, 0, nullptr, nullptr, 0));
        check_loading(get_kernel(&kernel, library, fused_kernel_name));
    }
    return kernel;
}

}  // namespace

LoadedKernel load_kernel(const std::string& code) {
    static auto* const get_function = driver_function<decltype(cuKernelGetFunction)>("cuKernelGetFunction");
    static auto* const get_occupancy = driver_function<decltype(cuOccupancyMaxActiveBlocksPerMultiprocessor)>(
        "cuOccupancyMaxActiveBlocksPerMultiprocessor");
    enter_context("Pipeline");
    CUkernel kernel = kernel_in(code);
    CUfunction function = nullptr;
    int warps = 0;
    int multiprocessors = 0;
    check_loading(get_function(&function, kernel));
    check_loading(get_occupancy(&warps, function, kernels::warp_size, 0));
    check("Pipeline",
          cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, current_gpu()));
    return {kernel, multiprocessors, warps};
}

void launch(const char* operation, const LoadedKernel& kernel, unsigned warps,
            std::array<const void*, 4> parameters, StreamRef stream) {
    static auto* const start = driver_function<decltype(cuLaunchKernel)>("cuLaunchKernel");
    enter_context(operation);
    check(operation,
          status_of(start(static_cast<CUfunction>(kernel.handle), warps, 1, 1, kernels::warp_size, 1, 1, 0,
                          stream.handle(), const_cast<void**>(parameters.data()), nullptr)));
}

}  // namespace cuimg::gpu
