// Creating and releasing what lives on a GPU.
#include <cuimg/gpu.hpp>

#include <cstdint>

#include "src/base/fail.hpp"
#include "src/runtime/gpu/cuda_context.hpp"
#include "src/runtime/gpu/cuda_error.hpp"
#include "src/runtime/gpu/runtime.hpp"

namespace cuimg {
namespace {

using detail::Origin;
using Kind = Origin::Kind;

// Called once the handle exists, and with it the context.
detail::Resource own(void* handle, Kind kind) {
    const int here = current_gpu();
    return {handle, Origin{kind, here, gpu::context_id(here)}};
}

[[noreturn]] void fail_to_allocate(const char* operation, cudaError_t status, std::size_t bytes,
                                   Memory memory) {
    gpu::fail_with(operation, status, "cannot allocate " + describe(bytes) + " bytes of " + describe(memory));
}

cudaError_t release_here(void* handle, Kind kind) {
    if (kind == Kind::stream) return cudaStreamDestroy(static_cast<cudaStream_t>(handle));
    if (kind == Kind::event) return cudaEventDestroy(static_cast<cudaEvent_t>(handle));
    if (kind == Kind::pool) return cudaMemPoolDestroy(static_cast<cudaMemPool_t>(handle));
    return kind == Kind::pinned_memory ? cudaFreeHost(handle) : cudaFree(handle);
}

}  // namespace

detail::Resource gpu::allocate(const char* operation, std::size_t bytes, Memory memory) {
    const bool pinned = memory == Memory::pinned;
    void* pixels = nullptr;
    const cudaError_t status =
        pinned ? cudaHostAlloc(&pixels, bytes, cudaHostAllocPortable) : cudaMalloc(&pixels, bytes);
    if (status != cudaSuccess) fail_to_allocate(operation, status, bytes, memory);
    return own(pixels, pinned ? Kind::pinned_memory : Kind::device_memory);
}

detail::Resource gpu::make_pool(const char* operation) {
    int has_pools = 0;
    check(operation, cudaDeviceGetAttribute(&has_pools, cudaDevAttrMemoryPoolsSupported, current_gpu()));
    if (has_pools == 0) {
        check(operation, cudaFree(nullptr));  // Creates the context.
        return own(nullptr, Kind::pool);
    }

    cudaMemPoolProps properties{};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location.type = cudaMemLocationTypeDevice;
    properties.location.id = current_gpu();
    cudaMemPool_t pool = nullptr;
    check(operation, cudaMemPoolCreate(&pool, &properties));
    detail::Resource owner = own(pool, Kind::pool);
    // By default it would hand its memory back to the driver at every synchronisation.
    std::uint64_t kept_bytes = UINT64_MAX;
    check(operation, cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &kept_bytes));
    return owner;
}

void* gpu::take(const char* operation, const detail::Resource& pool, std::size_t bytes, StreamRef stream) {
    void* memory = nullptr;
    auto* const handle = static_cast<cudaMemPool_t>(pool.get());
    const cudaError_t status = handle != nullptr
                                   ? cudaMallocFromPoolAsync(&memory, bytes, handle, stream.handle())
                                   : cudaMalloc(&memory, bytes);
    if (status != cudaSuccess) fail_to_allocate(operation, status, bytes, Memory::device);
    return memory;
}

void gpu::give_back(const detail::Resource& pool, void* memory, StreamRef stream) noexcept {
    forget(pool.get() != nullptr ? cudaFreeAsync(memory, stream.handle()) : cudaFree(memory));
}

void* gpu::device_address(const char* operation, const void* pinned) {
    void* address = nullptr;
    const cudaError_t status = cudaHostGetDevicePointer(&address, const_cast<void*>(pinned), 0);
    if (status != cudaSuccess)
        fail_with(operation, status, "an image is labelled Memory::pinned, but is not page-locked");
    return address;
}

// An id of 0 means that the caller brought a context of their own.
bool gpu::is_alive(Origin origin) noexcept {
    return origin.context == 0 || origin.context == context_id(origin.gpu);
}

void gpu::release(void* handle, Origin origin) noexcept {
    int current = 0;
    // This fails after main has returned and the runtime has shut down, which has released everything.
    if (cudaGetDevice(&current) != cudaSuccess) return;
    if (!is_alive(origin)) return;  // A device reset has released everything too.
    if (current != origin.gpu) forget(cudaSetDevice(origin.gpu));
    forget(release_here(handle, origin.kind));
    if (current != origin.gpu) forget(cudaSetDevice(current));
}

Stream::Stream() {
    cudaStream_t stream = nullptr;
    gpu::check("Stream", cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    stream_ = own(stream, Kind::stream);
}

Event::Event() {
    cudaEvent_t event = nullptr;
    gpu::check("Event", cudaEventCreate(&event));
    event_ = own(event, Kind::event);
}

}  // namespace cuimg
