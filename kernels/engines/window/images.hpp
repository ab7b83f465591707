// The images of the *window engines*, which run the large and the non-linear filters. Each of those has an
// algorithm of its own. They share how they load a tile with its border, and how they store.
#pragma once

#include "kernels/core/border.hpp"
#include "kernels/core/sample_kind.hpp"
#include "kernels/engines/shared/selection.hpp"

namespace cuimg::kernels {

// What a block gets on any GPU without opting in to more.
inline constexpr int most_window_shared_bytes = 48 * 1024;

struct WindowSource {
    InputRows rows;
    int width;
    int height;
    int channels;
    SampleKind kind;
    Borders borders;
    // Where the window of the first output pixel starts. For a 5x5 window on a whole image, that is (-2, -2).
    int left;
    int top;

    // The image's row that the border rule puts at `y`, or null for a constant border.
    CUIMG_FN const u8* row_at(s64 y) const {
        const s64 inside = border_index(y, height, borders.rule);
        return inside == outside ? nullptr : rows.row(static_cast<u32>(inside));
    }

    // For bytes. A tile starts so many before its first tap, to be aligned in global memory.
    CUIMG_FN int lead_bytes() const {
        return (misalignment(rows.data) + left % vector_bytes * channels) & (vector_bytes - 1);
    }
};

struct WindowTarget {
    OutputRows rows;
    int width;
    int height;
    SampleKind kind;
    Selection selection;
    InputRows under;  // The caller's source, from the pixel that is under the first output pixel.

    CUIMG_FN s64 row_samples() const { return s64{width} * selection.channels; }
    CUIMG_FN bool takes_everything() const {
        return selection.mask.data == nullptr && selection.alpha == AlphaRule::process;
    }
};

struct WindowImages {
    WindowSource source;
    WindowTarget target;
    int columns;  // Of the window.
    int rows;
};

// The outputs of one block. It may reach past the image.
struct WindowTile {
    s64 left;
    int top;
};

struct WindowGrid {
    int tile_columns;  // In pixels or in bytes, as the engine says.
    int tile_rows;
    u32 tiles_per_row;
    u32 tiles;

    CUIMG_FN static WindowGrid of(s64 columns, int rows, int tile_columns, int tile_rows) {
        const auto per_row = static_cast<u32>(divide_rounding_up<s64>(columns, tile_columns));
        return {tile_columns, tile_rows, per_row, per_row * divide_rounding_up<u32>(rows, tile_rows)};
    }

    CUIMG_FN WindowTile tile(u32 index) const {
        const u32 row = index / tiles_per_row;
        return {s64{index - row * tiles_per_row} * tile_columns, static_cast<int>(row) * tile_rows};
    }
};

// Of a tile of bytes in shared memory. An odd number of vectors spreads a column over the banks.
CUIMG_FN constexpr int byte_tile_pitch(int row_bytes) {
    return ((row_bytes + vector_bytes - 1) & -vector_bytes) | vector_bytes;
}

}  // namespace cuimg::kernels
