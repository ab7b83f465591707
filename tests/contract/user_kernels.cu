#include "tests/contract/user_kernels.hpp"

namespace cuimg::test {
namespace {

// Few enough to leave room on the GPU for the next kernel's blocks.
constexpr int blocks = 32;
constexpr int threads = 256;

// Sets byte i of `dst` to that of `src`, or without a source, to `value`.
struct Work {
    const std::uint8_t* src;
    std::uint8_t* dst;
    std::uint8_t value;
    int bytes;
};

__global__ void write_backwards(Work work, Signal signal, long long idle_cycles) {
#if __CUDA_ARCH__ >= 900
    if (signal == Signal::at_start) asm volatile("griddepcontrol.launch_dependents;");
#endif
    for (const long long start = clock64(); clock64() - start < idle_cycles;) {
    }
    const auto thread = static_cast<int>(blockIdx.x * threads + threadIdx.x);
    for (int i = work.bytes - 1 - thread; i >= 0; i -= blocks * threads)
        work.dst[i] = work.src != nullptr ? work.src[i] : work.value;
}

constexpr long long late = 200'000;

Work work_on(const void* src, ImageView dst, std::uint8_t value) {
    return {static_cast<const std::uint8_t*>(src), dst.row<std::uint8_t>(0), value,
            static_cast<int>(dst.pitch()) * dst.height()};
}

}  // namespace

void fill_late(ImageView image, std::uint8_t value, Signal signal, const Stream& stream) {
    write_backwards<<<blocks, threads, 0, stream.handle()>>>(work_on(nullptr, image, value), signal, late);
}

void copy_late(ConstImageView src, ImageView dst, Signal signal, const Stream& stream) {
    write_backwards<<<blocks, threads, 0, stream.handle()>>>(work_on(src.data(), dst, 0), signal, late);
}

void copy_backwards(ConstImageView src, ImageView dst, const Stream& stream) {
    write_backwards<<<blocks, threads, 0, stream.handle()>>>(work_on(src.data(), dst, 0), Signal::at_exit, 0);
}

}  // namespace cuimg::test
