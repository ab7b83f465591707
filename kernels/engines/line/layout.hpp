// How the line engine divides a large separable filter in floats. A block loads its input some rows at a
// time, and filters those along the rows into a middle tile. Then it filters that down the columns. In both
// passes a thread makes 16 results along a line, in registers.
#pragma once

#include "kernels/engines/window/images.hpp"

namespace cuimg::kernels {

inline constexpr int line_warps = 4;
inline constexpr int line_threads = line_warps * warp_size;

// With too large a window for one tile, each pass is a launch, and copies along the other axis.
enum class WindowPasses { both, across, down };

struct LineArguments {
    WindowImages images;
    WindowGrid grid;  // In pixels. Both sides of a tile are multiples of 16.
    int loaded_rows;  // At a time. It is a power of two.
    WindowPasses passes;

    // Neighbouring lanes filter neighbouring rows, so the strides are odd.
    CUIMG_FN int input_samples() const {
        return (grid.tile_columns + images.columns - 1) * images.source.channels;
    }
    CUIMG_FN int input_stride() const { return input_samples() | 1; }
    CUIMG_FN int middle_samples() const { return grid.tile_columns * images.source.channels; }
    CUIMG_FN int middle_stride() const { return middle_samples() | 1; }
    CUIMG_FN int middle_rows() const { return grid.tile_rows + images.rows - 1; }
    CUIMG_FN int shared_bytes() const {
        return (loaded_rows * input_stride() + middle_rows() * middle_stride()) * size_of<float>;
    }
};

}  // namespace cuimg::kernels
