// For the examples that print a table of times.
#pragma once

#include <cuimg/image.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <random>

namespace examples {

// A host image of random bytes.
inline cuimg::Image noise(cuimg::Size size, cuimg::Format format) {
    cuimg::Image image(size, format, cuimg::Memory::host);
    std::generate_n(image.row<std::uint8_t>(0), image.pitch() * image.height(), std::minstd_rand());
    return image;
}

// Prints the median wall-clock time of `work`, which has finished when it returns.
template <class Work>
void print_time(Work work) {
    work();  // Loads the kernel and touches the pages.
    std::array<double, 7> microseconds{};
    for (double& time : microseconds) {
        const auto start = std::chrono::steady_clock::now();
        work();
        time = std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
    }
    std::sort(microseconds.begin(), microseconds.end());
    std::printf("%14.1f", microseconds[microseconds.size() / 2]);
}

}  // namespace examples
