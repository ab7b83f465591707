// The medians that have no kernel in the tile engine. Up to 7x7 they go through a sorting network: bytes two
// at a time, and wider samples as floats, a channel at a time. Larger windows of bytes are counted.
#pragma once

#include "kernels/engines/window/images.hpp"

namespace cuimg::kernels {

inline constexpr int max_network_side = 7;
inline constexpr int network_tile_side = warp_size;
inline constexpr int network_warps = 4;

// A thread has one column of samples. Its IntPairs hold a row of the tile's upper half, and one of the lower.
struct ByteNetworkTile {
    static constexpr int columns = network_warps * warp_size;
    static constexpr int rows = 32;
    static constexpr int pitch = byte_tile_pitch(vector_bytes - 1 + columns + (max_network_side - 1) * 4);

    // Shared memory has the results, and then the input.
    static constexpr int input_offset = rows * columns;
    static constexpr int shared_bytes = input_offset + (rows + max_network_side - 1) * pitch;
};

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
    WindowGrid grid;  // In pixels for a network of floats, and otherwise in bytes.

    CUIMG_FN int byte_pitch() const {
        return byte_tile_pitch(images.source.lead_bytes() + ByHistogram::threads +
                               (images.columns - 1) * images.source.channels);
    }
};

}  // namespace cuimg::kernels
