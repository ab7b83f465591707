// How the bilateral engine divides an image. A lane makes a few pixels of one column.
#pragma once

#include "kernels/engines/window/images.hpp"

namespace cuimg::kernels {

inline constexpr int bilateral_tile_side = warp_size;
inline constexpr int bilateral_warps = 4;

struct BilateralArguments {
    WindowImages images;
    WindowSource guide;  // The source, if there is none.
    bool is_guided;
    WindowGrid grid;  // In pixels.

    // If both images are bytes, they go through shared memory, and the weights come from tables there.
    CUIMG_FN bool are_bytes() const {
        return images.source.kind == SampleKind::unsigned_8 && guide.kind == SampleKind::unsigned_8;
    }
    // KernelTable::gpu_kernel takes it in place of the channels.
    CUIMG_FN int kernel_index() const {
        return are_bytes() ? images.source.channels + (is_guided ? 4 : 0) : 0;
    }

    // For bytes. Shared memory has words: the colour weights, the space weights, the source's pixels, and any
    // guide's.
    CUIMG_FN int differences() const { return 255 * guide.channels + 1; }
    CUIMG_FN int taps() const { return images.columns * images.columns; }
    CUIMG_FN int tile_side() const { return bilateral_tile_side + images.columns - 1; }
    CUIMG_FN int shared_bytes() const {
        return (differences() + taps() + (is_guided ? 2 : 1) * tile_side() * tile_side()) * word_bytes;
    }
};

}  // namespace cuimg::kernels
