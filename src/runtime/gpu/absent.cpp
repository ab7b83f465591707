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

Stream::Stream() { no_cuda("Stream"); }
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
detail::Resource make_pool(const char* operation) { no_cuda(operation); }
void* take(const char* operation, const detail::Resource& /*pool*/, std::size_t /*bytes*/, StreamRef /*stream*/) { no_cuda(operation); }
void give_back(const detail::Resource& /*pool*/, void* /*memory*/, StreamRef /*stream*/) noexcept {}
void* device_address(const char* operation, const void* /*pinned*/) { no_cuda(operation); }
ComputeCapability compute_capability(int /*gpu*/) { no_cuda("Pipeline"); }
LoadedKernel load_kernel(const std::string& /*code*/) { no_cuda("Pipeline"); }
void launch(const char* operation, LoadedKernel /*kernel*/, const Launch& /*launch*/, StreamRef /*stream*/) { no_cuda(operation); }
}  // namespace gpu
// clang-format on
// NOLINTEND(readability-convert-member-functions-to-static,readability-make-member-function-const)

}  // namespace cuimg
