// Loads and launches kernels that were compiled at run time. The runtime can do that only from CUDA 12.8 on.
#include <array>
#include <map>
#include <mutex>

#include "kernels/engines/shared/run.hpp"
#include "src/runtime/gpu/cuda_driver.hpp"
#include "src/runtime/gpu/cuda_error.hpp"
#include "src/runtime/gpu/cuda_launch.hpp"
#include "src/runtime/gpu/runtime.hpp"
#include "src/runtime/jit/unavailable.hpp"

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

// A CUlibrary serves every GPU, and survives a reset. It is never unloaded, as a graph may hold its kernel.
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

// The kernel as the current context has it. The first call loads it there.
CUresult get_function(CUfunction* function, CUkernel kernel) {
    static auto* const get = driver_function<decltype(cuKernelGetFunction)>("cuKernelGetFunction");
    return get(function, kernel);
}

}  // namespace

LoadedKernel load_kernel(const std::string& code) {
    enter_context("Pipeline");
    CUkernel kernel = kernel_in(code);
    CUfunction function = nullptr;
    check_loading(get_function(&function, kernel));  // Loads it now, and not in the first launch.
    return {kernel};
}

Capacity capacity(const char* operation, LoadedKernel kernel, int block_threads) {
    return remembered_capacity(operation, kernel.handle, [&] {
        static auto* const count_blocks =
            driver_function<decltype(cuOccupancyMaxActiveBlocksPerMultiprocessor)>(
                "cuOccupancyMaxActiveBlocksPerMultiprocessor");
        enter_context(operation);
        CUfunction function = nullptr;
        check(operation, status_of(get_function(&function, static_cast<CUkernel>(kernel.handle))));
        int blocks = 0;
        check(operation, status_of(count_blocks(&blocks, function, block_threads, 0)));
        return blocks;
    });
}

void launch(const char* operation, LoadedKernel kernel, const Launch& launch, StreamRef stream) {
    static auto* const start = driver_function<decltype(cuLaunchKernelEx)>("cuLaunchKernelEx");
    enter_context(operation);
    std::array parameters{const_cast<void*>(launch.arguments), const_cast<void*>(launch.functor)};
    CUlaunchAttribute early_start{CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION, {}, {}};
    early_start.value.programmaticStreamSerializationAllowed = 1;

    CUlaunchConfig configuration{};
    configuration.gridDimX = launch.blocks;
    configuration.blockDimX = launch.warps_per_block * kernels::warp_size;
    configuration.gridDimY = configuration.gridDimZ = configuration.blockDimY = configuration.blockDimZ = 1;
    configuration.sharedMemBytes = static_cast<unsigned>(launch.shared_bytes);
    configuration.hStream = stream.handle();
    configuration.attrs = &early_start;
    configuration.numAttrs = has_dependent_launch(operation) ? 1 : 0;
    check(operation, status_of(start(&configuration, static_cast<CUfunction>(kernel.handle),
                                     parameters.data(), nullptr)));
}

}  // namespace cuimg::gpu
