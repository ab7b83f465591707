// How the two-pass engine divides a resize. The first pass filters along the source's rows, into a *middle*
// image with the output's width and the source's height. The second filters down its columns.
#pragma once

#include "kernels/engines/pointwise/layout.hpp"
#include "kernels/engines/shared/box.hpp"
#include "kernels/engines/two_pass/weights.hpp"

namespace cuimg::kernels {

inline constexpr int two_pass_warps = 4;
inline constexpr int two_pass_threads = two_pass_warps * warp_size;

// In the first pass, a thread takes so many rows, which share their weights.
inline constexpr int rows_per_row_thread = 4;

// In the second, a lane takes one vector of the middle image.
CUIMG_FN constexpr int column_lane_samples(int middle_sample_bytes) {
    return vector_bytes / middle_sample_bytes;
}

// For Pillow's resize of bytes, one block takes a tile through both passes, if that fits in shared memory.
// The tile is a warp wide. Its source goes through a box, some rows at a time. In its middle image, a word
// holds one sample of four rows, ready for the second pass's dot products.
struct ByteResizeTile {
    static constexpr int warps = 8;
    static constexpr int threads = warps * warp_size;
    static constexpr int rows_at_once = word_bytes;  // A warp's, in the first pass.

    int rows;           // Of the output.
    int groups_across;  // Of weights, for each output.
    int groups_down;
    int middle_bytes;
    int box_rows;  // A multiple of rows_at_once.
    int stride;

    // In the second pass, which takes two at a time.
    CUIMG_FN int rows_per_warp() const {
        return static_cast<int>(divide_rounding_up<u32>(rows, 2 * warps)) * 2;
    }

    // Shared memory starts with the box.
    CUIMG_FN int across_offset() const { return box_bytes(box_rows, stride); }
    CUIMG_FN int down_offset() const { return across_offset() + groups_across * warp_size * vector_bytes; }
    CUIMG_FN int middle_offset() const { return down_offset() + groups_down * rows * vector_bytes; }
    CUIMG_FN int spans_offset() const { return middle_offset() + middle_bytes; }
    CUIMG_FN int shared_bytes() const { return spans_offset() + 2 * size_of<TapSpan>; }
};

// Likewise for the resizes in floats. This tile is two_pass_threads samples wide, and only its middle image
// is in shared memory.
struct FloatResizeTile {
    int rows;  // Of the output.
    int most_source_rows;

    // The passes each work in fours, and may go three rows too far.
    CUIMG_FN int shared_bytes() const {
        static_assert(rows_per_row_thread == taps_per_group);
        return (most_source_rows + taps_per_group - 1) * two_pass_threads * size_of<float>;
    }
};

// The engine's kernels. After `weights` come either `rows` and `columns`, or `tiles`. KernelTable::gpu_kernel
// takes one in place of the channels.
enum class TwoPassKernel { weights, rows, columns, tiles };

struct TwoPassArguments {
    AxisWeights x;
    AxisWeights y;
    InputRows input;
    int first_input_row;  // In the whole source, of which a strip has only some rows.
    int input_rows;
    int channels;
    OutputRows middle;  // Its rows are whole, aligned vectors.
    OutputRows output;
    RunGrid grid;  // Of the pass that is launched.
    ByteResizeTile byte_tile;
    FloatResizeTile float_tile;
};

}  // namespace cuimg::kernels
