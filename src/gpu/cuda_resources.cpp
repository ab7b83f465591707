// Creating and releasing what lives on a GPU.
#include "src/core/fail.hpp"
#include "src/gpu/cuda_error.hpp"
#include "src/gpu/runtime.hpp"

namespace cuimg {
namespace {

using detail::Origin;
using Kind = Origin::Kind;

// After cudaDeviceReset an old handle is invalid, or worse, names something new. The runtime has no id for a
// context, but it never reuses a stream's, and each context has a default stream of its own.
cudaError_t get_context(unsigned long long* context) {
    return cudaStreamGetId(cudaStreamLegacy, context);
}

Origin origin_here(const char* operation, Kind kind) {
    Origin origin{kind};
    gpu::check(operation, cudaGetDevice(&origin.gpu));
    gpu::check(operation, get_context(&origin.context));
    return origin;
}

cudaError_t release_here(void* handle, Origin origin) {
    unsigned long long context = 0;
    const cudaError_t status = get_context(&context);
    if (status != cudaSuccess || context != origin.context) return status;
    if (origin.kind == Kind::stream) return cudaStreamDestroy(static_cast<cudaStream_t>(handle));
    if (origin.kind == Kind::event) return cudaEventDestroy(static_cast<cudaEvent_t>(handle));
    return origin.kind == Kind::pinned_memory ? cudaFreeHost(handle) : cudaFree(handle);
}

}  // namespace

detail::Resource gpu::allocate(const char* operation, std::size_t bytes, Memory memory) {
    const bool pinned = memory == Memory::pinned;
    const Origin origin = origin_here(operation, pinned ? Kind::pinned_memory : Kind::device_memory);
    void* pixels = nullptr;
    const cudaError_t status =
        pinned ? cudaHostAlloc(&pixels, bytes, cudaHostAllocPortable) : cudaMalloc(&pixels, bytes);
    if (status != cudaSuccess)
        fail_with(operation, status, "cannot allocate " + describe(bytes) + " bytes of " + describe(memory));
    return {pixels, origin};
}

void gpu::release(void* handle, Origin origin) noexcept {
    int current = 0;
    // This fails after main has returned and the runtime has shut down, which has released everything.
    if (cudaGetDevice(&current) != cudaSuccess) return;
    if (current != origin.gpu) forget(cudaSetDevice(origin.gpu));
    forget(release_here(handle, origin));
    if (current != origin.gpu) forget(cudaSetDevice(current));
}

Stream::Stream() {
    const Origin origin = origin_here("Stream", Kind::stream);
    cudaStream_t stream = nullptr;
    gpu::check("Stream", cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    stream_ = {stream, origin};
}

Event::Event() {
    const Origin origin = origin_here("Event", Kind::event);
    cudaEvent_t event = nullptr;
    gpu::check("Event", cudaEventCreate(&event));
    event_ = {event, origin};
}

}  // namespace cuimg
