// Converts a host image to HSV on the GPU in three ways, and prints the times. A second stream alone does
// little: it takes many small strips to keep both directions of the bus busy, and for ordinary memory,
// several threads to feed them.
#include <cuimg/cuimg.hpp>

#include <cstdio>
#include <cstring>
#include <stdexcept>

#include "examples/common/timing.hpp"

int main() try {
    using cuimg::Memory;
    constexpr cuimg::Size size{3840, 2160};
    constexpr cuimg::Format color{cuimg::Type::u8, 3};
    const auto hsv = cuimg::Pipeline(color).to_hsv(cuimg::ChannelOrder::rgb, cuimg::HueRange::half);
    hsv.prepare();

    const cuimg::Image photo = examples::noise(size, color);
    cuimg::Image expected(size, color, Memory::host);
    hsv.run(photo, expected);

    std::printf("Microseconds for RGB to HSV at %d x %d, from host to host, on %s.\n\n", size.width,
                size.height, cuimg::list_gpus().front().name.c_str());
    std::printf("%-28s%14s%14s\n", "", "pageable", "pinned");
    for (const auto& [name, strips] :
         {std::pair{"one stream", cuimg::Strips{1, size.height}},
          std::pair{"two halves on two streams", cuimg::Strips{2, size.height / 2}},
          std::pair{"the defaults", cuimg::Strips{}}}) {
        std::printf("%-28s", name);
        for (const Memory memory : {Memory::host, Memory::pinned}) {
            cuimg::Image src(size, color, memory);
            cuimg::Image dst(size, color, memory);
            cuimg::copy(photo, src);
            examples::print_time([&, strips = strips] { hsv.run_on_gpu(src, dst, strips); });
            if (std::memcmp(dst.data(), expected.data(), dst.pitch() * size.height) != 0)
                throw std::runtime_error("the result differs from the CPU's");
        }
        std::printf("\n");
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
