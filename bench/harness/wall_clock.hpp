// How often work is repeated, and timing it from the host.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>

namespace cuimg::bench {

inline constexpr int least_calls = 24;
inline constexpr int replays = 7;
inline constexpr int cpu_sets = 12;  // How many sets of images a case on the CPU rotates over.

inline double median(std::array<double, replays> times) {
    std::sort(times.begin(), times.end());
    return times[replays / 2];
}

// The median time of `call(set)`, rotating over the sets. One replay goes ahead untimed.
template <class Call>
double wall_microseconds(int sets, const Call& call) {
    int next = 0;
    const auto replay = [&] {
        const auto start = std::chrono::steady_clock::now();
        for (int i = 0; i < least_calls; ++i) call(next++ % sets);
        return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count() /
               least_calls;
    };
    replay();
    std::array<double, replays> times{};
    std::generate(times.begin(), times.end(), replay);
    return median(times);
}

}  // namespace cuimg::bench
