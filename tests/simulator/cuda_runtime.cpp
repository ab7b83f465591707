// The functions of CUDA's runtime that the library calls, for one simulated GPU. Its memory is the heap's,
// and all work is done when the call returns, so streams and events need no state.
#include <dlfcn.h>

#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>

#include "src/runtime/gpu/cuda_api.hpp"
#include "tests/simulator/block.hpp"
#include "tests/simulator/gpu.hpp"

namespace {

using namespace cuimg::simulator;

template <class T, class Value>
cudaError_t answer(T* result, Value value) {
    *result = static_cast<T>(value);
    return cudaSuccess;
}

// The end of each allocation, by its start.
class Allocations {
public:
    cudaError_t allocate(void** memory, std::size_t bytes) {
        constexpr std::size_t most_bytes = std::size_t{1} << 32;
        if (bytes > most_bytes || posix_memalign(memory, 256, bytes) != 0) return cudaErrorMemoryAllocation;
        std::memset(*memory, 0xA5, bytes);
        const std::scoped_lock lock(mutex_);
        ends_[*memory] = static_cast<char*>(*memory) + bytes;
        return cudaSuccess;
    }

    cudaError_t release(void* memory) {
        const std::scoped_lock lock(mutex_);
        ends_.erase(memory);
        std::free(memory);
        return cudaSuccess;
    }

    bool has(const void* address) {
        const std::scoped_lock lock(mutex_);
        const auto next = ends_.upper_bound(address);
        return next != ends_.begin() && address < std::prev(next)->second;
    }

private:
    std::mutex mutex_;
    std::map<const void*, const void*> ends_;
};

// Never destroyed, so that it serves the destructors of the tests' globals.
Allocations& allocations() {
    static auto& all = *new Allocations;
    return all;
}

}  // namespace

// NOLINTBEGIN: the names and the signatures are CUDA's.
// clang-format off
extern "C" {

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* launch, const void* kernel, void** parameters) {
    static const SharedMemory shared_memory(RTLD_DEFAULT);
    if (!can_launch(launch->gridDim.x, launch->blockDim.x, launch->dynamicSmemBytes)) return cudaErrorInvalidConfiguration;
    run_grid(reinterpret_cast<Kernel>(const_cast<void*>(kernel)), parameters, launch->gridDim.x, launch->blockDim.x,
             shared_memory, launch->dynamicSmemBytes);
    return cudaSuccess;
}
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void*) { return answer(&attributes->ptxVersion, architecture); }
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void*, int threads, size_t) { return answer(blocks, resident_threads / threads); }

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr which, int) {
    const std::map<cudaDeviceAttr, int> attributes{
        {cudaDevAttrComputeCapabilityMajor, architecture / 10}, {cudaDevAttrComputeCapabilityMinor, architecture % 10},
        {cudaDevAttrMultiProcessorCount, multiprocessors}, {cudaDevAttrMaxThreadsPerMultiProcessor, resident_threads},
        {cudaDevAttrMaxBlocksPerMultiprocessor, 16}, {cudaDevAttrMaxSharedMemoryPerMultiprocessor, shared_bytes},
        {cudaDevAttrMemoryPoolsSupported, 1}};
    return answer(value, attributes.at(which));
}
cudaError_t cudaGetDeviceProperties(cudaDeviceProp*, int) { return cudaErrorNotSupported; }
cudaError_t cudaGetDeviceCount(int* count) { return answer(count, 1); }
cudaError_t cudaGetDevice(int* index) { return answer(index, 0); }
cudaError_t cudaSetDevice(int) { return cudaSuccess; }
cudaError_t cudaDriverGetVersion(int* version) { return answer(version, CUDART_VERSION); }
cudaError_t cudaGetDriverEntryPointByVersion(const char* name, void** function, unsigned, unsigned long long, cudaDriverEntryPointQueryResult*) { return answer(function, driver_function(name)); }
cudaError_t cudaGetLastError() { return cudaSuccess; }
const char* cudaGetErrorName(cudaError_t) { return "simulated"; }
const char* cudaGetErrorString(cudaError_t) { return "the simulator refused the call"; }

// The GPU says that it has pools, and then fails to make one. So each piece of working memory is an allocation of
// its own, whose ends ASan guards.
cudaError_t cudaMemPoolCreate(cudaMemPool_t*, const cudaMemPoolProps*) { return cudaErrorMemoryAllocation; }
cudaError_t cudaMallocFromPoolAsync(void**, size_t, cudaMemPool_t, cudaStream_t) { return cudaErrorNotSupported; }
cudaError_t cudaFreeAsync(void*, cudaStream_t) { return cudaErrorNotSupported; }
cudaError_t cudaMalloc(void** memory, size_t bytes) { return allocations().allocate(memory, bytes); }
cudaError_t cudaHostAlloc(void** memory, size_t bytes, unsigned) { return allocations().allocate(memory, bytes); }
cudaError_t cudaFree(void* memory) { return allocations().release(memory); }
cudaError_t cudaFreeHost(void* memory) { return allocations().release(memory); }
cudaError_t cudaHostGetDevicePointer(void** address, void* pinned, unsigned) { return answer(address, pinned); }
cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* address) {
    return answer(&attributes->type, allocations().has(address) ? cudaMemoryTypeDevice : cudaMemoryTypeUnregistered);
}
cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t bytes, size_t rows, cudaMemcpyKind, cudaStream_t) {
    for (size_t y = 0; y < rows; ++y) std::memcpy(static_cast<char*>(to) + y * to_pitch, static_cast<const char*>(from) + y * from_pitch, bytes);
    return cudaSuccess;
}
cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) { return cudaMemcpy2DAsync(to, 0, from, 0, bytes, 1, kind, stream); }

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned) { return answer(stream, any_handle<cudaStream_t>()); }
cudaError_t cudaStreamDestroy(cudaStream_t) { return cudaSuccess; }
cudaError_t cudaStreamSynchronize(cudaStream_t) { return cudaSuccess; }
cudaError_t cudaStreamWaitEvent(cudaStream_t, cudaEvent_t, unsigned) { return cudaSuccess; }
cudaError_t cudaStreamIsCapturing(cudaStream_t, cudaStreamCaptureStatus* status) { return answer(status, cudaStreamCaptureStatusNone); }
cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode*) { return cudaSuccess; }
cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned) { return answer(event, any_handle<cudaEvent_t>()); }
cudaError_t cudaEventDestroy(cudaEvent_t) { return cudaSuccess; }
cudaError_t cudaEventRecord(cudaEvent_t, cudaStream_t) { return cudaSuccess; }
cudaError_t cudaEventRecordWithFlags(cudaEvent_t, cudaStream_t, unsigned) { return cudaSuccess; }
cudaError_t cudaEventSynchronize(cudaEvent_t) { return cudaSuccess; }
cudaError_t cudaEventQuery(cudaEvent_t) { return cudaSuccess; }
cudaError_t cudaEventElapsedTime(float*, cudaEvent_t, cudaEvent_t) { return cudaErrorNotSupported; }

}  // extern "C"
// clang-format on
// NOLINTEND
