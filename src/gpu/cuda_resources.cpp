// Creating and releasing what lives on a GPU.
#include <cuimg/gpu.hpp>

#include "src/core/fail.hpp"
#include "src/gpu/cuda_context.hpp"
#include "src/gpu/cuda_error.hpp"
#include "src/gpu/runtime.hpp"

namespace cuimg {
namespace {

using detail::Origin;
using Kind = Origin::Kind;

// Called once the handle exists, and with it the context.
detail::Resource own(void* handle, Kind kind) {
    const int here = current_gpu();
    return {handle, Origin{kind, here, gpu::context_id(here)}};
}

cudaError_t release_here(void* handle, Kind kind) {
    if (kind == Kind::stream) return cudaStreamDestroy(static_cast<cudaStream_t>(handle));
    if (kind == Kind::event) return cudaEventDestroy(static_cast<cudaEvent_t>(handle));
    return kind == Kind::pinned_memory ? cudaFreeHost(handle) : cudaFree(handle);
}

}  // namespace

detail::Resource gpu::allocate(const char* operation, std::size_t bytes, Memory memory) {
    const bool pinned = memory == Memory::pinned;
    void* pixels = nullptr;
    const cudaError_t status =
        pinned ? cudaHostAlloc(&pixels, bytes, cudaHostAllocPortable) : cudaMalloc(&pixels, bytes);
    if (status != cudaSuccess) {
        fail_with(operation, status, "cannot allocate " + describe(bytes) + " bytes of " + describe(memory));
    }
    return own(pixels, pinned ? Kind::pinned_memory : Kind::device_memory);
}

void gpu::release(void* handle, Origin origin) noexcept {
    int current = 0;
    // This fails after main has returned and the runtime has shut down, which has released everything.
    if (cudaGetDevice(&current) != cudaSuccess) return;
    // So has a reset. An id of 0 means that the caller brought a context of their own.
    if (origin.context != 0 && origin.context != context_id(origin.gpu)) return;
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
