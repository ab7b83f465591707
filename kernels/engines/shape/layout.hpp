// How the shape engine erodes or dilates by any shape. The shape is cut into vertical runs. A table of
// *level* k holds the extremes of 2^k rows, so a run takes one look-up or two overlapping ones. The levels
// follow one another in place.
#pragma once

#include "kernels/engines/window/images.hpp"

namespace cuimg::kernels {

inline constexpr int max_shape_side = 63;

struct ShapeLookUps {
    static constexpr int most_levels = 6;

    int levels;
    // Bit y is set if the shape needs the table's entry in row y of that column.
    u64 rows[most_levels][max_shape_side];
    u64 columns[most_levels];  // Bit x is set if that column needs any.
};

// A block's tile is this many words wide and tall. A word is four bytes, or one channel of a wider pixel as a
// float.
inline constexpr int shape_tile_side = warp_size;
inline constexpr int shape_warps = 4;

// KernelTable::gpu_kernel takes one in place of the channels.
enum class ShapeWords { of_bytes, floats };

struct ShapeArguments {
    WindowImages images;
    WindowGrid grid;  // In bytes, or for floats in pixels.

    // For bytes, with the word that a misaligned look-up reads after its own.
    CUIMG_FN int row_bytes(ShapeWords words) const {
        if (words == ShapeWords::floats) return (shape_tile_side + images.columns - 1) * word_bytes;
        return images.source.lead_bytes() + (shape_tile_side + 1) * word_bytes +
               (images.columns - 1) * images.source.channels;
    }
    // For bytes it is that of the widest shape, so that the compiler knows the offsets of a lane's rows.
    CUIMG_FN int pitch(ShapeWords words) const {
        if (words == ShapeWords::floats) return row_bytes(words);
        return byte_tile_pitch(vector_bytes - 1 + (shape_tile_side + 1 + max_shape_side - 1) * word_bytes);
    }
    CUIMG_FN int input_rows() const { return shape_tile_side + images.rows - 1; }
};

}  // namespace cuimg::kernels
