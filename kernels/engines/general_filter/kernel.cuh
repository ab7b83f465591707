// The general filter engine, for the windows and formats that have no kernel in the tile engine. A block
// widens its pixels and their halo to 32 bits in shared memory, replaces each row with what across() makes of
// it, and then applies down(). Every tap is a read of shared memory, which is what bounds its speed.
#pragma once

#include "kernels/core/simd.hpp"
#include "kernels/engines/general_filter/layout.hpp"
#include "kernels/engines/shared/bordered_column.cuh"
#include "kernels/engines/shared/staging.cuh"

namespace cuimg::kernels {

inline constexpr int general_filter_threads = GeneralFilterTuning::warps_per_block * warp_size;
static_assert(general_tile_samples + (max_window - 1) * 4 <= general_filter_threads,
              "a thread loads one column");

// A lane's words lie a warp apart, so that no access has a bank conflict.
template <class T>
CUIMG_DEVICE T read_interleaved(const u32* first) {
    u32 words[sizeof(T) / word_bytes];
    CUIMG_UNROLL
    for (int i = 0; i < size_of<T> / word_bytes; ++i) words[i] = first[i * warp_size];
    return bit_cast<T>(words);
}

template <class T>
CUIMG_DEVICE void write_interleaved(u32* first, const T& value) {
    const auto words = bit_cast<Simd<u32, size_of<T> / word_bytes>>(value);
    CUIMG_UNROLL
    for (int i = 0; i < size_of<T> / word_bytes; ++i) first[i * warp_size] = words.values[i];
}

// Each thread loads one column of samples, border included.
template <class Value, class In>
CUIMG_DEVICE void load_column(const GeneralFilterArguments& arguments, const GeneralTilePlace& tile,
                              u32* column) {
    const FilterImages& images = arguments.images;
    const int channels = images.selection.channels;
    const s64 sample = tile.first_sample + static_cast<int>(threadIdx.x) +
                       (s64{images.origin.x} - arguments.window.x.before()) * channels;
    const BorderSample source = border_sample(sample, images.input_width, channels, images.borders.rule);
    const s64 top = s64{images.origin.y} + tile.y - arguments.window.y.before();
    const int rows = tile.rows + arguments.window.y.halo();
    const auto widened = [](auto sample) { return bit_cast<u32>(static_cast<Value>(sample)); };
    BorderedColumn{images.input, images.input_height, images.borders.rule, source.index, size_of<In>}
        .template load<GeneralFilterTuning::rows_in_flight>(
            top, rows, [](const u8* address) { return load<In>(address); }, widened,
            widened(images.borders.value(source.channel)),
            [&](int row, u32 word) { column[row * arguments.shape.row_words] = word; });
}

// A bit for each of a lane's samples of a row that is to be written.
CUIMG_DEVICE u32 samples_to_write(const Selection& selection, const GeneralTilePlace& tile, u32 y) {
    u32 bits = (1U << divide_rounding_up<u32>(greater(tile.samples - lane_index(), 0), warp_size)) - 1;
    if (!selection.leaves_samples()) return bits;
    const RunSelection selected(selection, y, tile.first_sample);
    CUIMG_KEEP_ROLLED
    for (int i = 0; bits >> i != 0; ++i) {
        if (!selected.has(lane_index() + i * warp_size)) bits &= ~(1U << i);
    }
    return bits;
}

template <class Out, class Results>
CUIMG_DEVICE void store_samples(const FilterImages& images, const GeneralTilePlace& tile, u32 y, int output,
                                const Results& results) {
    const u32 to_write = samples_to_write(images.selection, tile, y);
    const s64 offset = (tile.first_sample + lane_index()) * size_of<Out>;
    const bool copies_alpha = images.selection.alpha == AlphaRule::copy && lane_index() % 4 == 3;
    u8* to = images.outputs[output].row(y) + offset;
    CUIMG_UNROLL
    for (int i = 0; i < GeneralFilterTuning::samples_per_lane; ++i) {
        if (!copies_alpha && (to_write >> i & 1) != 0) {
            store(to + i * warp_size * size_of<Out>, narrow<Out>(results.values[i]));
        }
    }
    if (!copies_alpha) return;
    const u8* from = images.input.row(images.origin.y + y) + s64{images.origin.x} * 4 * size_of<Out> + offset;
    CUIMG_KEEP_ROLLED
    for (int i = 0; to_write >> i != 0; ++i) {
        const int step = i * warp_size * size_of<Out>;
        if ((to_write >> i & 1) != 0) store(to + step, load<Out>(from + step));
    }
}

template <class Filter>
__global__ void __launch_bounds__(general_filter_threads)
    general_filter_kernel(const GeneralFilterArguments arguments, const Filter filter) {
    using Values = Simd<typename Filter::Value, GeneralFilterTuning::samples_per_lane>;
    constexpr int warps = GeneralFilterTuning::warps_per_block;
    auto* const words = reinterpret_cast<u32*>(shared_byte(0));
    const FilterImages& images = arguments.images;
    const GeneralTilePlace tile = GeneralTilePlace::of(arguments, blockIdx.x);
    wait_for_previous_kernel();

    if (static_cast<int>(threadIdx.x) < arguments.shape.columns - general_tile_samples + tile.samples) {
        with_sample(arguments.input_kind, [&](auto in) {
            load_column<typename Filter::Value, decltype(in)>(arguments, tile, words + threadIdx.x);
        });
    }
    __syncthreads();

    const int warp = warp_index<warps>();
    const auto lane_words = [&](int row) { return words + row * arguments.shape.row_words + lane_index(); };
    const auto across = [&](int row) {
        return filter.across([first = lane_words(row), step = images.selection.channels](int tap) {
            return read_interleaved<Values>(first + tap * step);
        });
    };
    if constexpr (Filter::reduces_rows) {
        for (int row = warp; row < tile.rows + arguments.window.y.halo(); row += warps) {
            const auto reduced = across(row);
            __syncwarp();
            write_interleaved(lane_words(row), reduced);
        }
        __syncthreads();
    }

    for (int row = warp; row < tile.rows; row += warps) {
        const auto sums = filter.down([&](int tap) {
            if constexpr (Filter::reduces_rows) {
                return read_interleaved<decltype(across(0))>(lane_words(row + tap));
            } else {
                return across(row + tap);
            }
        });
        CUIMG_UNROLL
        for (int output = 0; output < Filter::outputs; ++output) {
            Simd<decltype(filter.finish(element(sums, 0), 0)), GeneralFilterTuning::samples_per_lane> results;
            CUIMG_UNROLL
            for (int i = 0; i < GeneralFilterTuning::samples_per_lane; ++i) {
                results.values[i] = filter.finish(element(sums, i), output);
            }
            with_sample(arguments.output_kind, [&](auto out) {
                store_samples<decltype(out)>(images, tile, tile.y + row, output, results);
            });
        }
    }
}

}  // namespace cuimg::kernels
