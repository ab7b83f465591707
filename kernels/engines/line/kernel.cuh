// The line engine. See layout.hpp.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/engines/line/layout.hpp"
#include "kernels/engines/window/float_tile.cuh"
#include "kernels/engines/window/store.cuh"
#include "kernels/functors/parts/sliding_fold.hpp"

namespace cuimg::kernels {

// The taps lie `step` floats apart. Without any, the results are the first ones.
template <class Filter>
CUIMG_DEVICE void slide_along(const Filter& filter, LineAxis axis, const float* first, int step, int taps,
                              LineResults& results) {
    const auto get = [&](int tap) { return first[tap * step]; };
    if (taps > 0) return filter.slide(axis, get, taps, results);
    CUIMG_UNROLL
    for (int i = 0; i < fold_windows; ++i) results[i] = get(i);
}

template <class Filter>
CUIMG_DEVICE void filter_loaded_rows(const LineArguments& arguments, const Filter& filter, int rows,
                                     const float* input, float* middle) {
    const int channels = arguments.images.source.channels;
    const int taps = arguments.passes == WindowPasses::down ? 0 : arguments.images.columns;
    CUIMG_KEEP_ROLLED
    for (int line = threadIdx.x; line < arguments.loaded_rows * (arguments.middle_samples() / fold_windows);
         line += line_threads) {
        const int row = line & (arguments.loaded_rows - 1);
        if (row >= rows) continue;
        const SamplePlace place = place_of_sample(line >> (__ffs(arguments.loaded_rows) - 1), channels);
        const int first = static_cast<int>(place.x) * fold_windows * channels + place.channel;
        LineResults results;
        slide_along(filter, LineAxis::across, input + row * arguments.input_stride() + first, channels, taps,
                    results);
        CUIMG_UNROLL
        for (int i = 0; i < fold_windows; ++i)
            middle[row * arguments.middle_stride() + first + i * channels] = results[i];
    }
}

template <class Filter>
__global__ void __launch_bounds__(line_threads)
    line_kernel(const LineArguments arguments, const Filter filter) {
    const WindowImages& images = arguments.images;
    const WindowSource& source = images.source;
    const WindowTile tile = arguments.grid.tile(blockIdx.x);
    const int output_rows = lesser(images.target.height - tile.top, arguments.grid.tile_rows);
    const int input_rows = output_rows + images.rows - 1;
    auto* const input = reinterpret_cast<float*>(shared_byte(0));
    float* const middle = input + arguments.loaded_rows * arguments.input_stride();
    wait_for_previous_kernel();

    CUIMG_KEEP_ROLLED
    for (int first = 0; first < input_rows; first += arguments.loaded_rows) {
        const int rows = lesser(input_rows - first, arguments.loaded_rows);
        load_float_tile<line_threads>(
            source,
            {(source.left + tile.left) * source.channels, 1, arguments.input_samples(),
             s64{source.top} + tile.top + first, rows, arguments.input_stride()},
            input);
        __syncthreads();
        filter_loaded_rows(arguments, filter, rows, input, middle + first * arguments.middle_stride());
        __syncthreads();
    }

    const u32 columns = arguments.middle_samples();
    const bool is_last_pass = arguments.passes != WindowPasses::across;
    CUIMG_KEEP_ROLLED
    for (u32 line = threadIdx.x; line < columns * divide_rounding_up<u32>(output_rows, fold_windows);
         line += line_threads) {
        const int top = static_cast<int>(line / columns) * fold_windows;
        const int column = static_cast<int>(line % columns);
        LineResults results;
        slide_along(filter, LineAxis::down, middle + top * arguments.middle_stride() + column,
                    arguments.middle_stride(), is_last_pass ? images.rows : 0, results);
        if (is_last_pass) {
            CUIMG_UNROLL
            for (float& result : results) result = filter.finish(result);
        }
        store_column(images.target, tile.top + top, tile.left * source.channels + column, results);
    }
}

template <>
template <class Filter>
KernelAddress LineEngine::address(int /*variant*/) {
    return CUIMG_KERNEL_ADDRESS(line_kernel<Filter>);
}

}  // namespace cuimg::kernels
