// The functions of CUDA's runtime and driver that the library calls, for one simulated GPU. Its memory is the
// heap's, and all work is done when the call returns, so streams and events need no state.
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <string>

#include "src/runtime/gpu/cuda_api.hpp"
#include "tests/simulator/block.hpp"
#include "tests/simulator/shared_memory.hpp"

namespace {

// A T4 with fewer multiprocessors, so that small images already take several waves.
constexpr int architecture = 75;
constexpr int multiprocessors = 4;
constexpr int resident_threads = 1024;
constexpr int shared_bytes = 64 << 10;

template <class Handle>
Handle any_handle() {
    static char place;
    return reinterpret_cast<Handle>(&place);
}

template <class T, class Value>
cudaError_t answer(T* result, Value value) {
    *result = static_cast<T>(value);
    return cudaSuccess;
}

template <class T, class Value>
CUresult driver_answer(T* result, Value value) {
    *result = static_cast<T>(value);
    return CUDA_SUCCESS;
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

template <class Function>
void* address_of(Function function) {
    return reinterpret_cast<void*>(+function);
}

// Any other is one that the library calls only with a pool, a fused kernel or a context of the user's.
void* driver_function(const std::string& name) {
    const auto does_nothing = [] { return CUDA_SUCCESS; };
    const auto gives_the_context = [](CUcontext* context) {
        return driver_answer(context, any_handle<CUcontext>());
    };
    const std::map<std::string, void*> functions{
        {"cuCtxGetCurrent", address_of(gives_the_context)},
        {"cuCtxGetId",
         address_of([](CUcontext /*context*/, unsigned long long* id) { return driver_answer(id, 1); })},
        {"cuCtxPopCurrent", address_of(gives_the_context)},
        {"cuCtxPushCurrent", address_of(does_nothing)},
        {"cuDeviceGet", address_of(does_nothing)},
        {"cuDevicePrimaryCtxGetState", address_of([](CUdevice /*gpu*/, unsigned* /*flags*/, int* active) {
             return driver_answer(active, 1);
         })},
        {"cuDevicePrimaryCtxRelease", address_of(does_nothing)},
        {"cuDevicePrimaryCtxRetain", address_of(gives_the_context)}};
    return functions.at(name);
}

}  // namespace

// NOLINTBEGIN: the names and the signatures are CUDA's.
// clang-format off
extern "C" {

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* launch, const void* kernel, void** parameters) {
    if (launch->gridDim.x == 0 || launch->blockDim.x > resident_threads || launch->dynamicSmemBytes > cuimg::simulator::most_shared_bytes)
        return cudaErrorInvalidConfiguration;
    cuimg::simulator::run_grid(reinterpret_cast<cuimg::simulator::Kernel>(const_cast<void*>(kernel)), parameters,
                               launch->gridDim.x, launch->blockDim.x, launch->dynamicSmemBytes);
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
cudaError_t cudaEventElapsedTime(float*, cudaEvent_t, cudaEvent_t) { return cudaErrorNotSupported; }

}  // extern "C"
// clang-format on
// NOLINTEND
