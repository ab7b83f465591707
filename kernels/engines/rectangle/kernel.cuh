// The rectangle engine. See layout.hpp.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/engines/rectangle/layout.hpp"
#include "kernels/engines/window/byte_tile.cuh"
#include "kernels/engines/window/store.cuh"
#include "kernels/functors/parts/extreme.hpp"
#include "kernels/functors/parts/sliding_fold.hpp"

namespace cuimg::kernels {

template <class Which>
CUIMG_DEVICE void extremes_of_words(const u32* first, int step, int taps, u32 (&words)[fold_windows]) {
    SpreadBytes results[fold_windows];
    sliding_fold([&](int tap) { return SpreadBytes::of(first[tap * step]); }, taps, KeptExtreme<Which>{},
                 results);
    CUIMG_UNROLL
    for (int i = 0; i < fold_windows; ++i) words[i] = results[i].bytes();
}

template <class Which>
CUIMG_DEVICE void fold_columns(const RectangleArguments& arguments, u32* middle) {
    const u32 words = static_cast<u32>(arguments.quad_stride()) / word_bytes;
    const int pitch = arguments.pitch() / word_bytes;
    CUIMG_KEEP_ROLLED
    for (u32 line = threadIdx.x; line < words * (static_cast<u32>(arguments.grid.tile_rows) / fold_windows);
         line += blockDim.x) {
        const int top = static_cast<int>(line / words) * fold_windows;
        const int word = static_cast<int>(line % words);
        u32 rows[fold_windows];
        extremes_of_words<Which>(reinterpret_cast<const u32*>(shared_byte(0)) + top * pitch + word, pitch,
                                 arguments.images.rows, rows);
        CUIMG_UNROLL
        for (int i = 0; i < fold_windows; i += word_bytes) {
            const Vector quads = transposed_bytes({rows[i], rows[i + 1], rows[i + 2], rows[i + 3]});
            u32* const to = middle + (top + i) / word_bytes * arguments.quad_stride() + word * word_bytes;
            CUIMG_UNROLL
            for (int j = 0; j < word_bytes; ++j) to[j] = quads[j];
        }
    }
}

template <class Which>
CUIMG_DEVICE void fold_rows(const RectangleArguments& arguments, const u32* middle, u32* results) {
    const int channels = arguments.images.source.channels;
    CUIMG_KEEP_ROLLED
    for (int line = threadIdx.x; line < arguments.quads() * (arguments.output_bytes() / fold_windows);
         line += blockDim.x) {
        const SamplePlace place = place_of_sample(line >> (__ffs(arguments.quads()) - 1), channels);
        const int first = (line & (arguments.quads() - 1)) * arguments.quad_stride() +
                          static_cast<int>(place.x) * fold_windows * channels + place.channel;
        u32 words[fold_windows];
        extremes_of_words<Which>(middle + first + arguments.lead_bytes, channels, arguments.images.columns,
                                 words);
        CUIMG_UNROLL
        for (int i = 0; i < fold_windows; ++i) results[first + i * channels] = words[i];
    }
}

// A thread transposes 16 samples of a quad back, and so has a vector of each of its rows.
CUIMG_DEVICE void store_quads(const RectangleArguments& arguments, const WindowTile& tile,
                              const u32* results) {
    CUIMG_KEEP_ROLLED
    for (int part = threadIdx.x;
         part < arguments.quads() * round_up(arguments.output_bytes() / vector_bytes, 2);
         part += blockDim.x) {
        // Two lanes write one sector.
        const int quad = part / 2 & (arguments.quads() - 1);
        const int byte = ((part >> __ffs(arguments.quads())) * 2 + part % 2) * vector_bytes;
        if (byte >= arguments.output_bytes()) continue;
        const u32* const from = results + quad * arguments.quad_stride() + byte;
        Vector rows[word_bytes];
        CUIMG_UNROLL
        for (int word = 0; word < Vector::count; ++word) {
            const Vector of_rows = transposed_bytes(
                {from[4 * word], from[4 * word + 1], from[4 * word + 2], from[4 * word + 3]});
            CUIMG_UNROLL
            for (int row = 0; row < word_bytes; ++row) rows[row][word] = of_rows[row];
        }
        store_packets<1>(arguments.images.target, s64{tile.top} + quad * word_bytes,
                         tile.left * arguments.images.source.channels + byte, rows);
    }
}

template <class Which>
__global__ void __launch_bounds__(rectangle_warps* warp_size, 4)
    rectangle_kernel(const RectangleArguments arguments) {
    const WindowImages& images = arguments.images;
    const WindowTile tile = arguments.grid.tile(blockIdx.x);
    const ByteTileLoader loader(images, tile.left * images.source.channels, arguments.output_bytes());
    auto* const middle = reinterpret_cast<u32*>(shared_byte(arguments.middle_offset()));
    auto* const results = reinterpret_cast<u32*>(shared_byte(0));
    wait_for_previous_kernel();
    let_next_kernel_start();
    loader.start(tile.top,
                 lesser(images.target.height - tile.top, arguments.grid.tile_rows) + images.rows - 1,
                 [&](int row) { return shared_byte(row * arguments.pitch()); });
    finish_vector_copies();
    __syncthreads();
    fold_columns<Which>(arguments, middle);
    __syncthreads();
    fold_rows<Which>(arguments, middle, results);
    __syncthreads();
    store_quads(arguments, tile, results);
}

template <>
template <class Which>
KernelAddress RectangleEngine::address(int /*variant*/) {
    return CUIMG_KERNEL_ADDRESS(rectangle_kernel<Which>);
}

}  // namespace cuimg::kernels
