// A kernel of your own between two cuimg calls, all on one stream. Here it mirrors the image.
#include <cuda_runtime.h>

#include <cuimg/cuimg.hpp>
#include <cuimg/typed_view.hpp>

#include <cstdint>
#include <iostream>

namespace {

__global__ void mirror(cuimg::TypedView<const std::uint8_t> src, cuimg::TypedView<std::uint8_t> dst) {
    const int x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    const int y = static_cast<int>(blockIdx.y);
    if (dst.contains(x, y)) dst(x, y) = src(src.width() - 1 - x, y);
}

// Making the typed views checks the formats.
void start_mirror(cuimg::ConstImageView src, cuimg::ImageView dst, cuimg::StreamRef stream) {
    constexpr unsigned threads = 128;
    const dim3 blocks((dst.width() + threads - 1) / threads, dst.height());
    mirror<<<blocks, threads, 0, stream.handle()>>>(cuimg::TypedView<const std::uint8_t>(src),
                                                    cuimg::TypedView<std::uint8_t>(dst));
    if (const cudaError_t status = cudaGetLastError(); status != cudaSuccess)
        throw std::runtime_error(cudaGetErrorString(status));
}

}  // namespace

int main() try {
    const cuimg::Size size{640, 480};
    const cuimg::Stream stream;
    cuimg::Image color(size, {cuimg::Type::u8, 3}, cuimg::Memory::device);
    cuimg::Image gray(size, {cuimg::Type::u8, 1}, cuimg::Memory::device);
    cuimg::Image mirrored(size, {cuimg::Type::u8, 1}, cuimg::Memory::device);
    cuimg::fill(color, 0, stream);
    cuimg::fill(color.roi({10, 20, 100, 50}), {255, 128, 0}, stream);

    cuimg::to_gray(color, gray, cuimg::ChannelOrder::rgb, stream);
    start_mirror(gray, mirrored, stream);
    const cuimg::Rect box = cuimg::bounding_box(mirrored, stream);

    std::cout << "The box was at x = 10, and is now at x = " << box.x << ".\n";
    return 0;
} catch (const std::exception& error) {
    std::cerr << "own_kernel: " << error.what() << '\n';
    return 1;
}
