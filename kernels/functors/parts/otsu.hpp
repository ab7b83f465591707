// Otsu's method: the level that gives the greatest variance between the pixels above it and the others.
#pragma once

#include "kernels/engines/reduction/layout.hpp"

namespace cuimg::kernels {

// The pixels that have some range of values.
struct ValueClass {
    u64 pixels = 0;
    u64 sum = 0;

    CUIMG_FN void add(int value, u64 count) {
        pixels += count;
        sum += count * value;
    }
};

// Times the square of the number of pixels. It is 0 if `low` has none of them, or all.
CUIMG_FN double variance_between(ValueClass low, ValueClass all) {
    const auto low_pixels = static_cast<double>(low.pixels);
    const auto high_pixels = static_cast<double>(all.pixels - low.pixels);
    if (low_pixels == 0 || high_pixels == 0) return 0;
    const double gap =
        static_cast<double>(all.sum - low.sum) / high_pixels - static_cast<double>(low.sum) / low_pixels;
    return low_pixels * high_pixels * gap * gap;
}

struct BestLevel {
    int level;
    double variance;
};

// The least of the best among so many levels from `first` on. `low` has the values before that one.
template <class CountOf>
CUIMG_FN BestLevel best_level(int first, int levels, const CountOf& count_of, ValueClass low,
                              ValueClass all) {
    BestLevel best{first, 0};
    for (int level = first; level < first + levels; ++level) {
        const u64 count = count_of(level);
        if (count == 0) continue;  // It divides the pixels as the level before it does.
        low.add(level, count);
        const double variance = variance_between(low, all);
        if (variance > best.variance) best = {level, variance};
    }
    return best;
}

template <int Bins>
int otsu_level(const u64 (&counts)[Bins]) {
    ValueClass all;
    for (int value = 0; value < Bins; ++value) all.add(value, counts[value]);
    return best_level(
               0, Bins, [&](int value) { return counts[value]; }, {}, all)
        .level;
}

// A reducer: a histogram, from which the GPU goes on to its scratch's `otsu_level`.
template <class T>
struct OtsuLevel : Counts<1, T> {};

}  // namespace cuimg::kernels
