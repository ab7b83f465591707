// Creating and releasing what lives on a GPU.
#include "src/base/fail.hpp"
#include "src/runtime/gpu/cuda_capture.hpp"
#include "src/runtime/gpu/cuda_context.hpp"
#include "src/runtime/gpu/cuda_error.hpp"
#include "src/runtime/gpu/runtime.hpp"

namespace cuimg {
namespace {

using detail::Origin;
using Kind = Origin::Kind;

cudaError_t release_here(void* handle, Kind kind) {
    if (kind == Kind::stream) return cudaStreamDestroy(static_cast<cudaStream_t>(handle));
    if (kind == Kind::event) return cudaEventDestroy(static_cast<cudaEvent_t>(handle));
    return kind == Kind::pinned_memory ? cudaFreeHost(handle) : cudaFree(handle);
}

// For a handle that was just made in the current context.
detail::Resource own(const char* operation, void* handle, Kind kind) try {
    return {handle, gpu::join_current_context(operation, kind)};
} catch (...) {
    gpu::forget(release_here(handle, kind));
    throw;
}

detail::Resource create_event(const char* operation, unsigned flags) {
    const gpu::OutsideCapture outside;
    cudaEvent_t event = nullptr;
    gpu::check(operation, cudaEventCreateWithFlags(&event, flags));
    return own(operation, event, Kind::event);
}

}  // namespace

detail::Resource gpu::allocate(const char* operation, std::size_t bytes, Memory memory) {
    const OutsideCapture outside;
    const bool pinned = memory == Memory::pinned;
    void* pixels = nullptr;
    const cudaError_t status =
        pinned ? cudaHostAlloc(&pixels, bytes, cudaHostAllocPortable) : cudaMalloc(&pixels, bytes);
    if (status != cudaSuccess) fail_to_allocate(operation, status, bytes, memory);
    return own(operation, pixels, pinned ? Kind::pinned_memory : Kind::device_memory);
}

void* gpu::device_address(const char* operation, const void* pinned) {
    void* address = nullptr;
    const cudaError_t status = cudaHostGetDevicePointer(&address, const_cast<void*>(pinned), 0);
    if (status != cudaSuccess)
        fail_with(operation, status, "an image is labelled Memory::pinned, but is not page-locked");
    return address;
}

bool gpu::is_pageable(const void* address) {
    cudaPointerAttributes attributes{};
    const cudaError_t status = cudaPointerGetAttributes(&attributes, address);
    forget(status);
    return status == cudaSuccess && attributes.type == cudaMemoryTypeUnregistered;
}

void gpu::release(void* handle, Origin origin) noexcept {
    if (has_shut_down()) return;
    if (const Context context = context_of(origin); context.handle != nullptr) {
        const ContextScope inside(context);
        const OutsideCapture outside;
        forget(release_here(handle, origin.kind));
    }
    leave_context(origin);
}

Stream::Stream(StreamKind kind) {
    check_enum("Stream", "kind", kind, StreamKind::non_blocking);
    const gpu::OutsideCapture outside;
    cudaStream_t stream = nullptr;
    gpu::check("Stream",
               cudaStreamCreateWithFlags(
                   &stream, kind == StreamKind::blocking ? cudaStreamDefault : cudaStreamNonBlocking));
    stream_ = own("Stream", stream, Kind::stream);
}

Event::Event() : event_(create_event("Event", cudaEventDefault)) {}

bool gpu::has_happened(const char* operation, const detail::Resource& marker) {
    const OutsideCapture outside;
    const cudaError_t status = cudaEventQuery(static_cast<cudaEvent_t>(marker.get()));
    if (status != cudaErrorNotReady) check(operation, status);
    return status == cudaSuccess;
}

detail::Resource gpu::create_marker(const char* operation) {
    return create_event(operation, cudaEventDisableTiming);
}

}  // namespace cuimg
