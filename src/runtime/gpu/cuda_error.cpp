#include "src/runtime/gpu/cuda_error.hpp"

#include <cuimg/gpu.hpp>

#include "src/base/fail.hpp"

namespace cuimg::gpu {
namespace {

[[noreturn]] void fail_for_architecture(const char* operation) {
    const GpuInfo gpu = list_gpus().at(static_cast<std::size_t>(current_gpu()));
    const int architecture = gpu.compute_capability.major * 10 + gpu.compute_capability.minor;
    fail(ErrorCode::wrong_architecture, operation, "this build, for architectures " CUIMG_CUDA_ARCHITECTURES,
         ", has no code that runs on the ", gpu.name,
         "; configure cuimg with -DCMAKE_CUDA_ARCHITECTURES=", architecture);
}

}  // namespace

bool means_no_gpu(cudaError_t status) {
    return status == cudaErrorNoDevice || status == cudaErrorInsufficientDriver ||
           status == cudaErrorStubLibrary || status == cudaErrorSystemDriverMismatch ||
           status == cudaErrorCompatNotSupportedOnDevice;
}

bool has_shut_down() noexcept {
    int gpus = 0;
    return cudaGetDeviceCount(&gpus) != cudaSuccess;
}

void forget(cudaError_t status) noexcept {
    if (status != cudaSuccess) cudaGetLastError();
}

void fail_with(const char* operation, cudaError_t status, const std::string& attempt) {
    forget(status);
    if (status == cudaErrorNoKernelImageForDevice || status == cudaErrorUnsupportedPtxVersion) {
        fail_for_architecture(operation);
    }
    if (status == cudaErrorInsufficientDriver) {
        fail(ErrorCode::no_gpu, operation,
             "no usable GPU: there is no NVIDIA driver, or it is too old for CUDA ", CUDART_VERSION / 1000);
    }
    if (means_no_gpu(status)) {
        fail(ErrorCode::no_gpu, operation, "no usable GPU: ", cudaGetErrorString(status));
    }
    fail(status == cudaErrorMemoryAllocation ? ErrorCode::out_of_memory : ErrorCode::cuda, operation, attempt,
         attempt.empty() ? "" : ": ", cudaGetErrorString(status), " (", cudaGetErrorName(status), ")");
}

void fail_to_allocate(const char* operation, cudaError_t status, std::size_t bytes, Memory memory) {
    fail_with(operation, status, "cannot allocate " + describe(bytes) + " bytes of " + describe(memory));
}

}  // namespace cuimg::gpu
