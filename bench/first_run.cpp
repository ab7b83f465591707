// Prints the microseconds from building a pipeline to its first result, in a process that has run no kernel
// of cuimg's yet. cuimg_bench starts it, with the kernel cache turned off.
#include <cuimg/cuimg.hpp>

#include <chrono>
#include <cstring>
#include <iostream>

int main() try {
    using cuimg::Memory;
    constexpr cuimg::Size size{1920, 1080};
    constexpr cuimg::Format color{cuimg::Type::u8, 3};
    const cuimg::Stream stream;
    cuimg::Image on_host(size, color, Memory::host);
    std::memset(on_host.data(), 1, on_host.pitch() * size.height);
    const cuimg::Image frame = cuimg::upload(on_host, stream);
    cuimg::Image edges(size, {cuimg::Type::u8, 1}, Memory::device);

    const auto start = std::chrono::steady_clock::now();
    cuimg::Pipeline p(color);
    p.to_gray(cuimg::ChannelOrder::rgb).gaussian_blur(5).sobel_magnitude(cuimg::Norm::l1);
    p.threshold(100, 255, cuimg::ThresholdMode::binary).run(frame, edges, stream);
    stream.synchronize();
    std::cout << std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count()
              << '\n';
} catch (const std::exception& error) {
    std::cerr << "cuimg_first_run: " << error.what() << '\n';
    return 1;
}
