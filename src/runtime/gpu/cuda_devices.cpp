#include <cuimg/gpu.hpp>

#include "src/base/fail.hpp"
#include "src/runtime/gpu/cuda_error.hpp"
#include "src/runtime/gpu/runtime.hpp"

namespace cuimg {
namespace {

GpuInfo info_of(int index) {
    cudaDeviceProp properties{};
    gpu::check("list_gpus", cudaGetDeviceProperties(&properties, index));
    GpuInfo info;
    info.index = index;
    info.name = properties.name;
    info.compute_capability = {properties.major, properties.minor};
    info.memory = properties.totalGlobalMem;
    info.l2_cache = static_cast<std::size_t>(properties.l2CacheSize);
    info.multiprocessors = properties.multiProcessorCount;
    info.shared_memory_per_block = properties.sharedMemPerBlock;
    info.shared_memory_per_multiprocessor = properties.sharedMemPerMultiprocessor;
    info.registers_per_block = properties.regsPerBlock;
    info.registers_per_multiprocessor = properties.regsPerMultiprocessor;
    info.threads_per_block = properties.maxThreadsPerBlock;
    info.threads_per_multiprocessor = properties.maxThreadsPerMultiProcessor;
    if (const std::optional<gpu::Description>& pretended = gpu::pretended_gpu()) {
        info.compute_capability = pretended->capability;
        info.multiprocessors = pretended->multiprocessors;
        info.threads_per_multiprocessor = pretended->threads;
        info.shared_memory_per_multiprocessor = static_cast<std::size_t>(pretended->shared_bytes);
    }
    return info;
}

}  // namespace

int gpu_count() {
    int count = 0;
    const cudaError_t status = cudaGetDeviceCount(&count);
    gpu::forget(status);
    return status == cudaSuccess ? count : 0;
}

std::vector<GpuInfo> list_gpus() {
    std::vector<GpuInfo> gpus(static_cast<std::size_t>(gpu_count()));
    int index = 0;
    for (GpuInfo& gpu : gpus) gpu = info_of(index++);
    return gpus;
}

int gpu::current_index(const char* operation) {
    int index = 0;
    check(operation, cudaGetDevice(&index));
    return index;
}

int current_gpu() {
    return gpu::current_index("current_gpu");
}

void select_gpu(int index) {
    int count = 0;
    gpu::check("select_gpu", cudaGetDeviceCount(&count));
    if (index < 0 || index >= count) {
        fail(ErrorCode::invalid_argument, "select_gpu", "index is ", index, "; accepted: 0 to ", count - 1);
    }
    gpu::check("select_gpu", cudaSetDevice(index));
}

}  // namespace cuimg
