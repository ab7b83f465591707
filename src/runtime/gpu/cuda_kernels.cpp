// Loads and launches kernels that were compiled at run time. The runtime can do that only from CUDA 12.8 on.
#include <algorithm>
#include <array>
#include <map>
#include <mutex>

#include "kernels/engines/shared/run.hpp"
#include "src/runtime/gpu/cuda_capture.hpp"
#include "src/runtime/gpu/cuda_driver.hpp"
#include "src/runtime/gpu/cuda_error.hpp"
#include "src/runtime/gpu/cuda_launch.hpp"
#include "src/runtime/gpu/runtime.hpp"
#include "src/runtime/jit/unavailable.hpp"

namespace cuimg::gpu {
namespace {

// Unlike the runtime, the driver does not give a new thread a context.
void enter_context(const char* operation) {
    CUcontext context = nullptr;
    CUIMG_DRIVER(cuCtxGetCurrent)(&context);
    if (context == nullptr) current_context(operation);
}

// If the driver refuses the code itself, it always will, and the steps can run one by one. Any other failure,
// such as an earlier kernel's fault, may pass, so it must not turn fusion off.
void check_loading(const char* operation, CUresult result) {
    constexpr std::array refusals{CUDA_ERROR_INVALID_IMAGE,
                                  CUDA_ERROR_NO_BINARY_FOR_GPU,
                                  CUDA_ERROR_INVALID_PTX,
                                  CUDA_ERROR_UNSUPPORTED_PTX_VERSION,
                                  CUDA_ERROR_JIT_COMPILER_NOT_FOUND,
                                  CUDA_ERROR_JIT_COMPILATION_DISABLED,
                                  CUDA_ERROR_INVALID_SOURCE,
                                  CUDA_ERROR_NOT_SUPPORTED};
    const auto status = static_cast<cudaError_t>(result);
    if (std::count(refusals.begin(), refusals.end(), result) != 0)
        throw jit::Unavailable(std::string("the driver cannot load a kernel: ") + cudaGetErrorString(status));
    if (status != cudaSuccess) fail_with(operation, status, "cannot load a kernel");
}

// A CUlibrary serves every context, and survives a reset. It is never unloaded, as a graph may hold its
// kernel.
CUkernel kernel_in(const char* operation, const std::string& code) {
    static auto& mutex = *new std::mutex;
    static auto& kernels = *new std::map<const std::string*, CUkernel>;

    const std::scoped_lock lock(mutex);
    CUkernel& kernel = kernels[&code];
    if (kernel == nullptr) {
        CUlibrary library = nullptr;
        check_loading(operation, CUIMG_DRIVER(cuLibraryLoadData)(&library, code.c_str(), nullptr, nullptr, 0,
                                                                 nullptr, nullptr, 0));
        check_loading(operation, CUIMG_DRIVER(cuLibraryGetKernel)(&kernel, library, fused_kernel_name));
    }
    return kernel;
}

// The kernel as the current context has it. The first call loads it there.
CUresult get_function(CUfunction* function, CUkernel kernel) {
    const OutsideCapture outside;
    return CUIMG_DRIVER(cuKernelGetFunction)(function, kernel);
}

}  // namespace

LoadedKernel load_kernel(const char* operation, const std::string& code) {
    current_context(operation);
    const OutsideCapture outside;
    CUkernel kernel = kernel_in(operation, code);
    CUfunction function = nullptr;
    check_loading(operation, get_function(&function, kernel));  // Loads it now, and not in the first launch.
    return {kernel};
}

Capacity capacity(const char* operation, LoadedKernel kernel, int block_threads) {
    return remembered_capacity(operation, kernel.handle, block_threads, [&] {
        enter_context(operation);
        CUfunction function = nullptr;
        check(operation, get_function(&function, static_cast<CUkernel>(kernel.handle)));
        int blocks = 0;
        check(operation,
              CUIMG_DRIVER(cuOccupancyMaxActiveBlocksPerMultiprocessor)(&blocks, function, block_threads, 0));
        return blocks;
    });
}

void launch(const char* operation, LoadedKernel kernel, const Launch& launch, StreamRef stream) {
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
    check(operation, CUIMG_DRIVER(cuLaunchKernelEx)(&configuration, static_cast<CUfunction>(kernel.handle),
                                                    parameters.data(), nullptr));
}

}  // namespace cuimg::gpu
