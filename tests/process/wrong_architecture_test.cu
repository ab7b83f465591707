// Launches a kernel that was built for sm_75 alone, without PTX, through the library's own launch code.
#include <cuimg/cuimg.hpp>

#include <cstdio>
#include <string>

#include "src/runtime/gpu/runtime.hpp"
#include "tests/support/gpu_policy.hpp"

__global__ void foreign_kernel(int /*arguments*/, int /*functor*/) {}

int main() {
    using namespace cuimg;
    if (gpu_count() == 0) return test::status_without_gpu();
    const GpuInfo info = list_gpus().front();
    if (info.compute_capability.major == 7 && info.compute_capability.minor == 5) return test::skipped;
    try {
        int unused = 0;
        gpu::launch("invert", reinterpret_cast<kernels::KernelAddress>(&foreign_kernel),
                    {1, 1, &unused, &unused}, {});
    } catch (const Error& error) {
        std::puts(error.what());
        const auto names = [&](const std::string& text) {
            return std::string(error.what()).find(text) != std::string::npos;
        };
        if (error.code() == ErrorCode::wrong_architecture && names(info.name) &&
            names("CMAKE_CUDA_ARCHITECTURES")) {
            return EXIT_SUCCESS;
        }
    }
    return EXIT_FAILURE;
}
