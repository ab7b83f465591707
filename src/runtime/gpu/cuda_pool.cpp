// Each GPU has one stream-ordered pool, which is never destroyed. A captured graph may still refer to it, and
// every pool reserves twice the GPU's memory in addresses. It belongs to the GPU and not to a context, so it
// also outlives cudaDeviceReset.
#include <cstdint>
#include <map>
#include <mutex>

#include "src/base/fail.hpp"
#include "src/runtime/gpu/cuda_capture.hpp"
#include "src/runtime/gpu/cuda_driver.hpp"
#include "src/runtime/gpu/runtime.hpp"

namespace cuimg::gpu {
namespace {

struct Pool {
    CUmemoryPool handle = nullptr;
    int leases = 0;
};

struct Pools {
    std::mutex mutex;
    std::map<int, Pool> by_gpu;
};

// Never destroyed, so that it serves the destructors of a user's globals.
Pools& pools() {
    static auto& all = *new Pools;
    return all;
}

// Null if the driver has no pools, or cannot make one, as under a limit on the process's addresses.
CUmemoryPool create_pool(const char* operation, int gpu) {
    if (!description(operation).has_memory_pools) return nullptr;
    cudaMemPoolProps properties{};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location.type = cudaMemLocationTypeDevice;
    properties.location.id = gpu;
    cudaMemPool_t pool = nullptr;
    const cudaError_t status = cudaMemPoolCreate(&pool, &properties);
    forget(status);
    return status == cudaSuccess ? pool : nullptr;
}

// The pool hands free memory beyond this back to the driver, at each synchronisation.
void keep_free_memory(const Pool& pool, std::uint64_t bytes) {
    CUIMG_DRIVER(cuMemPoolSetAttribute)(pool.handle, CU_MEMPOOL_ATTR_RELEASE_THRESHOLD, &bytes);
}

}  // namespace

PoolLease::PoolLease(const char* operation) : gpu_(current_index(operation)) {
    const OutsideCapture outside;
    const std::scoped_lock lock(pools().mutex);
    Pool& pool = pools().by_gpu[gpu_];
    if (pool.handle == nullptr) pool.handle = create_pool(operation, gpu_);
    if (pool.leases++ == 0 && pool.handle != nullptr) keep_free_memory(pool, UINT64_MAX);
    handle_ = pool.handle;
}

// It calls only the driver, as the runtime would start a context for a thread that has none. So it cannot
// use OutsideCapture, which calls the runtime because it must also work where there is no driver.
PoolLease::~PoolLease() {
    if (has_shut_down()) return;
    const std::scoped_lock lock(pools().mutex);
    Pool& pool = pools().by_gpu[gpu_];
    if (--pool.leases > 0 || pool.handle == nullptr) return;

    CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_RELAXED;
    CUIMG_DRIVER(cuThreadExchangeStreamCaptureMode)(&mode);
    keep_free_memory(pool, kept_pool_bytes);
    CUIMG_DRIVER(cuMemPoolTrimTo)(pool.handle, kept_pool_bytes);
    CUIMG_DRIVER(cuThreadExchangeStreamCaptureMode)(&mode);
}

void trim_pools() {
    const std::scoped_lock lock(pools().mutex);
    for (const auto& [gpu, pool] : pools().by_gpu) {
        if (pool.handle == nullptr) continue;
        const OutsideCapture outside;
        CUIMG_DRIVER(cuMemPoolTrimTo)(pool.handle, 0);
    }
}

PoolLease::Taken PoolLease::take(const char* operation, std::size_t bytes, StreamRef stream) const {
    // The memory would be freed at once, and each replay would write over whatever had taken its place.
    if (handle_ == nullptr && is_capturing(operation, stream)) {
        fail(ErrorCode::invalid_argument, operation,
             "this GPU has no memory pool, so a capture cannot allocate working memory; give the call a "
             "Scratch");
    }
    const OutsideCapture outside;
    void* memory = nullptr;
    const cudaError_t status =
        handle_ != nullptr
            ? cudaMallocFromPoolAsync(&memory, bytes, static_cast<cudaMemPool_t>(handle_), stream.handle())
            : cudaMalloc(&memory, bytes);
    if (status != cudaSuccess) fail_to_allocate(operation, status, bytes, Memory::device);
    return {memory, GiveBack{this, stream}};
}

void PoolLease::GiveBack::operator()(void* memory) const noexcept {
    const OutsideCapture outside;
    forget(lease->handle_ != nullptr ? cudaFreeAsync(memory, stream.handle()) : cudaFree(memory));
}

}  // namespace cuimg::gpu
