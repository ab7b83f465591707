// How the two-pass engine divides a resize. The first pass filters along the source's rows, into a *middle*
// image with the output's width and the source's height. The second filters down its columns.
//
// Usually the gather engine takes a patch through both passes. This engine makes the weights, and has a
// kernel for each pass where the image shrinks too much for that.
#pragma once

#include "kernels/engines/pointwise/layout.hpp"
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

// The engine's kernels. KernelTable::gpu_kernel takes one as its variant.
enum class TwoPassKernel { weights, rows, columns };

struct TwoPassArguments {
    AxisWeights x;
    AxisWeights y;
    InputRows input;
    int first_input_row;  // In the whole source, of which a strip has only some rows.
    int input_rows;
    int channels;
    // In the first pass, so many neighbouring lanes share an element's taps: a power of two, up to a warp.
    // Their loads are then side by side, and a narrow output still has threads enough. It is 1 for floats,
    // whose sum depends on its order.
    int lanes_per_element;
    // In the second, a warp takes so many vectors of a row: a power of two. If that is less than its lanes,
    // which it never is for floats, then those share the taps.
    int vectors_per_run;
    OutputRows middle;  // Its rows are whole, aligned vectors.
    OutputRows output;
    RunGrid grid;  // Of the pass that is launched.
};

}  // namespace cuimg::kernels
