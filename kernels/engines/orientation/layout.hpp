// How the orientation engine divides an image. It has one kernel for mirroring, and one for transposing.
#pragma once

#include "kernels/core/records.hpp"
#include "kernels/engines/pointwise/layout.hpp"

namespace cuimg::kernels {

// The source is mirrored first, and then transposed. So a clockwise turn mirrors y, and transposes.
struct Orientation {
    bool mirrors_x;
    bool mirrors_y;
    bool transposes;
    // For a crop, which neither mirrors nor transposes: where the part that is taken starts in the source.
    int left = 0;
    int top = 0;
};

struct OrientationArguments {
    InputRows input;
    OutputRows output;
    int width;  // Of the source, or for a crop of the output.
    int height;
    GivenOrStored<Orientation> orientation;  // One that transposes is never stored.
    RunGrid grid;  // For transposing, a run is a row of a square tile, and the grid's rows are rows of tiles.
};

inline constexpr int transposing_warps = 8;

// A tile's rows are at least 128 bytes, both as it is read and as it is written.
CUIMG_FN constexpr int transposed_tile_side(int pixel_bytes) {
    if (pixel_bytes == 1) return 128;
    return pixel_bytes <= 6 ? 64 : 32;
}

}  // namespace cuimg::kernels
