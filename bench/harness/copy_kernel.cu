#include "bench/harness/copy_kernel.hpp"

namespace cuimg::bench {
namespace {

constexpr unsigned copy_threads = 256;

__global__ void copy_vectors(uint4* dst, const uint4* src, std::size_t count) {
    const std::size_t index = std::size_t{blockIdx.x} * copy_threads + threadIdx.x;
    if (index < count) dst[index] = src[index];
}

}  // namespace

void copy_with_kernel(void* dst, const void* src, std::size_t bytes, StreamRef stream) {
    const std::size_t count = bytes / sizeof(uint4);
    const auto blocks = static_cast<unsigned>((count + copy_threads - 1) / copy_threads);
    copy_vectors<<<blocks, copy_threads, 0, stream.handle()>>>(static_cast<uint4*>(dst),
                                                               static_cast<const uint4*>(src), count);
}

}  // namespace cuimg::bench
