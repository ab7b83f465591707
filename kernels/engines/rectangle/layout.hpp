// How the rectangle engine divides an erosion or a dilation of bytes. It works on words, and both its passes
// are a sliding_fold(). Down the columns, a word is four samples of a row. The results are transposed, so
// that along the rows a word is one sample of four rows, a *quad*, and no tap is misaligned.
#pragma once

#include "kernels/engines/window/images.hpp"

namespace cuimg::kernels {

inline constexpr int rectangle_warps = 8;

struct RectangleArguments {
    WindowImages images;
    // In pixels. A tile's width is a multiple of 16, and its height a power of two from 16 on.
    WindowGrid grid;
    int lead_bytes;

    CUIMG_FN int output_bytes() const { return grid.tile_columns * images.source.channels; }
    CUIMG_FN int input_bytes() const {
        return lead_bytes + output_bytes() + (images.columns - 1) * images.source.channels;
    }
    CUIMG_FN int pitch() const { return byte_tile_pitch(input_bytes()); }
    CUIMG_FN int quads() const { return grid.tile_rows / word_bytes; }
    // In words, from one quad to the next. Neighbouring lanes take neighbouring quads, so it is odd.
    CUIMG_FN int quad_stride() const { return ((input_bytes() + word_bytes - 1) & -word_bytes) | 1; }
    CUIMG_FN int quad_bytes() const { return quads() * quad_stride() * word_bytes; }

    // Shared memory starts with the input, whose place the second pass's results then take.
    CUIMG_FN int middle_offset() const {
        return greater((grid.tile_rows + images.rows - 1) * pitch(), quad_bytes());
    }
    CUIMG_FN int shared_bytes() const { return middle_offset() + quad_bytes(); }
};

}  // namespace cuimg::kernels
