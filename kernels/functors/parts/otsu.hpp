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

// The least of the best levels, one after the other. The reduction engine tries them side by side.
inline int otsu_level(const u64 (&counts)[histogram_bins]) {
    ValueClass all;
    for (int value = 0; value < histogram_bins; ++value) all.add(value, counts[value]);
    ValueClass low;
    int best_level = 0;
    double best_variance = 0;
    for (int level = 0; level < histogram_bins; ++level) {
        low.add(level, counts[level]);
        const double variance = variance_between(low, all);
        if (variance > best_variance) best_level = level;
        best_variance = greater(best_variance, variance);
    }
    return best_level;
}

// A reducer: a histogram, from which the GPU goes on to ReductionScratch::otsu_level.
struct OtsuLevel : Counts<1> {};

}  // namespace cuimg::kernels
