// The GPU side of a build without CUDA: there are no GPUs, and asking for one says why.
#include <cuimg/gpu.hpp>

#include "src/base/fail.hpp"
#include "src/runtime/gpu/runtime.hpp"

namespace cuimg {
namespace {

[[noreturn]] void no_cuda(const char* operation) {
    fail(ErrorCode::no_gpu, operation, "no usable GPU: cuimg was built without CUDA");
}

}  // namespace

// NOLINTBEGIN(readability-convert-member-functions-to-static,readability-make-member-function-const)
// clang-format off
int gpu_count() { return 0; }
std::vector<GpuInfo> list_gpus() { return {}; }
int current_gpu() { no_cuda("current_gpu"); }
void select_gpu(int /*index*/) { no_cuda("select_gpu"); }

Stream::Stream(StreamKind /*kind*/) { no_cuda("Stream"); }
void StreamRef::synchronize() const {}
void StreamRef::wait(const Event& /*event*/) const { no_cuda("Stream::wait"); }

Event::Event() { no_cuda("Event"); }
void Event::record(StreamRef /*stream*/) { no_cuda("Event::record"); }
void Event::synchronize() const { no_cuda("Event::synchronize"); }
double elapsed_milliseconds(const Event& /*start*/, const Event& /*stop*/) { no_cuda("elapsed_milliseconds"); }

namespace gpu {
detail::Resource allocate(const char* operation, std::size_t /*bytes*/, Memory /*memory*/) { no_cuda(operation); }
void release(void* /*handle*/, detail::Origin /*origin*/) noexcept {}
void start_copy(const char* operation, ConstImageView /*src*/, ImageView /*dst*/, StreamRef /*stream*/) { no_cuda(operation); }
void wait_for(const char* /*operation*/, StreamRef /*stream*/) {}
Capacity capacity(const char* operation, kernels::KernelAddress /*kernel*/, int /*block_threads*/) { no_cuda(operation); }
Capacity capacity(const char* operation, LoadedKernel /*kernel*/, int /*block_threads*/) { no_cuda(operation); }
void launch(const char* operation, kernels::KernelAddress /*kernel*/, const Launch& /*launch*/, StreamRef /*stream*/) { no_cuda(operation); }
bool is_alive(detail::Origin /*origin*/) noexcept { return false; }
int current_index(const char* operation) { no_cuda(operation); }
Context current_context(const char* operation) { no_cuda(operation); }
ContextScope::ContextScope(const Context& context) noexcept : is_entered_(context.handle != nullptr) {}
ContextScope::~ContextScope() { static_cast<void>(is_entered_); }
PoolLease::PoolLease(const char* operation) : gpu_(current_index(operation)) {}
PoolLease::~PoolLease() { static_cast<void>(gpu_); }
PoolLease::Taken PoolLease::take(const char* /*operation*/, std::size_t /*bytes*/, StreamRef stream) const { return {handle_, {this, stream}}; }
void PoolLease::GiveBack::operator()(void* /*memory*/) const noexcept {}
void trim_pools() {}
bool is_capturing(const char* operation, StreamRef /*stream*/) { no_cuda(operation); }
void* device_address(const char* operation, const void* /*pinned*/) { no_cuda(operation); }
bool is_pageable(const void* /*address*/) { return false; }
Description description(const char* operation) { no_cuda(operation); }
int kernel_architecture(const char* operation, kernels::KernelAddress /*any_kernel*/) { no_cuda(operation); }
detail::Resource create_marker(const char* operation) { no_cuda(operation); }
void place_marker(const char* operation, const detail::Resource& /*marker*/, StreamRef /*stream*/) { no_cuda(operation); }
void wait_for_marker(const char* operation, const detail::Resource& /*marker*/, StreamRef /*stream*/) { no_cuda(operation); }
bool has_happened(const char* operation, const detail::Resource& /*marker*/) { no_cuda(operation); }
LoadedKernel load_kernel(const char* operation, const std::string& /*code*/) { no_cuda(operation); }
void launch(const char* operation, LoadedKernel /*kernel*/, const Launch& /*launch*/, StreamRef /*stream*/) { no_cuda(operation); }
}  // namespace gpu
// clang-format on
// NOLINTEND(readability-convert-member-functions-to-static,readability-make-member-function-const)

}  // namespace cuimg
