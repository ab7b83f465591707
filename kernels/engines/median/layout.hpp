// The medians that have no kernel in the tile engine. Wider samples go through a sorting network, a channel
// at a time. Bytes are counted.
#pragma once

#include "kernels/engines/window/images.hpp"

namespace cuimg::kernels {

inline constexpr int network_tile_side = warp_size;
inline constexpr int network_warps = 4;

// Huang's method: a window's histogram changes by only a row or a column for the next window, and its median
// is seldom far from the last.
struct ByHistogram {
    static constexpr int warps = 2;
    static constexpr int threads = warps * warp_size;
    static constexpr int bins = 256;
    static constexpr int count_bytes = threads * bins * size_of<u16>;

    int median = 0;
    int below = 0;  // Of the window's samples, those that are less than `median`.

    // `count(value)` reads the histogram, and `rank` is that of the median.
    template <class Count>
    CUIMG_FN int find(int rank, const Count& count) {
        while (below > rank) below -= count(--median);
        for (int next = count(median); below + next <= rank; next = count(++median)) below += next;
        return median;
    }
};

struct MedianArguments {
    WindowImages images;
    WindowGrid grid;  // In pixels for a network, and in bytes for a histogram.

    CUIMG_FN int byte_pitch() const {
        return byte_tile_pitch(images.source.lead_bytes() + ByHistogram::threads +
                               (images.columns - 1) * images.source.channels);
    }
};

}  // namespace cuimg::kernels
