// Both passes of a resize in floats in one kernel, with the middle image in shared memory. A block makes a
// FloatResizeTile. In the first pass a thread has a column of samples, and in the second a warp has a row.
#pragma once

#include "kernels/engines/shared/staging.cuh"
#include "kernels/engines/two_pass/row_pass.cuh"

namespace cuimg::kernels {

CUIMG_DEVICE float& middle_sample(int row, int column) {
    return reinterpret_cast<float*>(shared_byte(0))[row * two_pass_threads + column];
}

// A warp makes the run's samples of one row of the output. The middle image starts at the row `source_top`.
template <class Resizer>
CUIMG_DEVICE void filter_middle_columns(const TwoPassArguments& arguments, const Run& run, int y,
                                        int source_top) {
    using T = typename Resizer::Sample;
    constexpr int samples = two_pass_threads / warp_size;
    const TapSpan span = arguments.y.spans[y];
    const WeightGroup* next_group = weight_groups(arguments.y, y);
    typename Resizer::Sum sums[samples];
    for (auto& sum : sums) sum = Resizer::start();
    int first = 0;
    CUIMG_KEEP_ROLLED
    do {
        const WeightGroup group = *next_group++;
        CUIMG_UNROLL
        for (int tap = 0; tap < taps_per_group; ++tap) {
            const int row = span.first - source_top + first + tap;
            CUIMG_UNROLL
            for (int i = 0; i < samples; ++i)
                sums[i] =
                    Resizer::added(sums[i], group[tap], middle_sample(row, i * warp_size + lane_index()));
        }
        first += taps_per_group;
    } while (first < span.count);

    T* const target =
        reinterpret_cast<T*>(arguments.output.row(static_cast<u32>(y))) + run.first_element + lane_index();
    CUIMG_UNROLL
    for (int i = 0; i < samples; ++i) {
        if (i * warp_size + lane_index() < run.elements)
            target[i * warp_size] = Resizer::template finished<T>(sums[i]);
    }
}

template <class Resizer>
__global__ void __launch_bounds__(two_pass_threads)
    resize_float_tile_kernel(const TwoPassArguments arguments) {
    const Run run = locate_run(arguments.grid, blockIdx.x, two_pass_threads);
    const int column = static_cast<int>(threadIdx.x);
    const int top = static_cast<int>(run.y) * arguments.float_tile.rows;
    const int rows = lesser(arguments.float_tile.rows, arguments.y.outputs - top);
    wait_for_previous_kernel();
    let_next_kernel_start();

    const int source_top = arguments.y.spans[top].first;
    const TapSpan last = arguments.y.spans[top + rows - 1];
    const int middle_rows = last.first + last.count - source_top;
    // Threads past the output's edge repeat its last sample.
    RowPass<Resizer> row_pass(arguments,
                              static_cast<s64>(run.first_element + lesser(column, run.elements - 1)),
                              source_top - arguments.first_input_row);
    CUIMG_KEEP_ROLLED
    for (int first = 0; first < middle_rows; first += rows_per_row_thread) {
        typename RowPass<Resizer>::Sums sums;
        row_pass.filter_next_rows(sums);
        CUIMG_UNROLL
        for (int i = 0; i < rows_per_row_thread; ++i)
            middle_sample(first + i, column) = Resizer::template finished<float>(sums[i][0]);
    }
    // A group of weights may reach past the last row. It is 0 there, but 0 times a stale NaN would not be.
    CUIMG_UNROLL
    for (int i = 0; i < taps_per_group - 1; ++i) middle_sample(middle_rows + i, column) = 0;
    __syncthreads();

    CUIMG_KEEP_ROLLED
    for (int row = warp_index<two_pass_warps>(); row < rows; row += two_pass_warps)
        filter_middle_columns<Resizer>(arguments, run, top + row, source_top);
}

}  // namespace cuimg::kernels
