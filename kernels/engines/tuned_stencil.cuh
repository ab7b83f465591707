// The tuned stencil engine, for bytes and small windows. A block loads a tile; then each lane owns a few
// columns and slides down its warp's rows, keeping what the filter made of the last rows in registers.
#pragma once

#include "kernels/core/batch.hpp"
#include "kernels/core/int_pair.hpp"
#include "kernels/engines/tuned_stencil_tile.cuh"

namespace cuimg::kernels {

// A lane's samples of one row of the tile, and the halo on either side.
template <class Input>
struct LaneRow {
    using Sample = typename Input::Sample;
    using Own = Words<Input::lane_bytes / word_bytes>;
    static constexpr int halo_words = divide_rounding_up(Input::halo_bytes, word_bytes);
    static constexpr int origin = halo_words * samples_per_word<Sample>;

    Words<Own::count + 2 * halo_words> words;

    CUIMG_DEVICE static LaneRow aligned(Input& input, int row) {
        const u8* first = input.at(row, lane_index() * Input::lane_bytes);
        const auto own = load<Own>(first);
        LaneRow result;
        CUIMG_UNROLL
        for (int i = -halo_words; i < Own::count + halo_words; ++i) {
            result.words[halo_words + i] =
                i >= 0 && i < Own::count ? own[i] : load<u32>(first + i * word_bytes);
        }
        return result;
    }

    CUIMG_DEVICE static LaneRow skewed(Input& input, int row) {
        const u8* first = input.at(row, lane_index() * Input::lane_bytes - halo_words * word_bytes);
        return {load_skewed<decltype(words)>(first, input.skews[row])};
    }

    CUIMG_DEVICE Own own() const {
        Own result;
        CUIMG_UNROLL
        for (int i = 0; i < Own::count; ++i) result[i] = words[halo_words + i];
        return result;
    }
};

// A lane's values: single samples as floats, or for integer weights, pairs of neighbouring bytes.
template <class Value, class Row>
CUIMG_DEVICE Value value_at(const Row& row, int sample) {
    const int byte = Row::origin + sample;
    if constexpr (is_same<Value, float>) {
        return unpack<As<float, u8>>(row.words, byte);
    } else {
        const auto within_word = [&](int low) {
            return __byte_perm(row.words[low / word_bytes], 0, 0x4140 + 0x0101 * (low % word_bytes));
        };
        if (byte % word_bytes != 3) return {within_word(byte)};
        // A permutation cannot draw on two words and on zero, but the pairs on either side have zeros to
        // lend.
        return {__byte_perm(within_word(byte - 1), within_word(byte + 1), 0x5432)};
    }
}

// Values in registers, as the function of an index that filters take.
template <class T, int Count>
struct Held {
    T values[Count];

    CUIMG_DEVICE T operator()(int index) const { return values[index]; }
};

// What across() gave for each of a lane's columns, in the rows of the window.
template <class Filter, class Input>
class SlidingWindow {
    static constexpr bool in_pairs = is_same<typename Filter::Value, int>;
    using Value = Conditional<in_pairs, IntPair, float>;
    using Out = typename Filter::Out;
    using Taps = Held<Value, Filter::size>;
    static constexpr int samples = samples_per_lane<Filter>;
    static constexpr int samples_per_column = in_pairs ? 2 : 1;
    static constexpr int columns = samples / samples_per_column;

public:
    CUIMG_DEVICE void slide(const Filter& filter, const LaneRow<Input>& row) {
        CUIMG_UNROLL
        for (int column = 0; column < columns; ++column) {
            Taps taps;
            CUIMG_UNROLL
            for (int tap = 0; tap < Filter::size; ++tap) {
                taps.values[tap] = value_at<Value>(
                    row, column * samples_per_column + (tap - Input::radius) * Input::channels);
                if (tap > 0) rows_[column].values[tap - 1] = rows_[column].values[tap];
            }
            rows_[column].values[Filter::size - 1] = filter.across(taps);
        }
    }

    CUIMG_DEVICE Packet<Out, samples> results(const Filter& filter, int output) const {
        if constexpr (in_pairs && Filter::finishes_pairs) {
            const auto pair = [&](int column) {
                return narrow_pair<Out>(filter.finish(filter.down(rows_[column]), output));
            };
            Packet<Out, samples> packet;
            CUIMG_UNROLL
            for (int i = 0; i < packet.count; ++i) {
                packet[i] = sizeof(Out) == 1 ? __byte_perm(pair(2 * i), pair(2 * i + 1), 0x6420) : pair(i);
            }
            return packet;
        } else {
            As<decltype(result_of(filter, 0, 0)), Out> results[samples];
            CUIMG_UNROLL
            for (int i = 0; i < samples; ++i) results[i] = result_of(filter, i, output);
            return pack(results);
        }
    }

private:
    CUIMG_DEVICE auto result_of(const Filter& filter, int sample, int output) const {
        const auto sums = filter.down(rows_[sample / samples_per_column]);
        if constexpr (in_pairs) {
            return filter.finish(element(sums, sample % 2), output);
        } else {
            return filter.finish(sums, output);
        }
    }

    Held<decltype(Filter{}.across(Taps{})), Filter::size> rows_[columns] = {};
};

// How to store: a tile's rows, into the output images.
template <class Sample, int LaneSamples, int Outputs>
class ImageTileSink {
    using LanePacket = Packet<Sample, LaneSamples>;

public:
    CUIMG_DEVICE ImageTileSink(const StencilArguments& arguments, const Tile& tile)
        : images_(arguments.outputs), selection_(arguments.selection), tile_(tile) {}

    CUIMG_DEVICE AlphaRule alpha() const { return selection_.alpha; }

    // Whether every lane's packet is one aligned vector, to be stored whole or not at all.
    CUIMG_DEVICE bool aligned() const {
        return images_[0].aligned() && images_[Outputs - 1].aligned() && tile_.samples % LaneSamples == 0 &&
               !selection_.leaves_samples();
    }

    CUIMG_DEVICE void store_aligned(int output, int row, const LanePacket& packet) const {
        const int sample = lane_index() * LaneSamples;
        u8* address = images_[output].row(static_cast<u32>(tile_.y + row)) +
                      (tile_.first_sample + sample) * size_of<Sample>;
        if (sample < tile_.samples) store(address, packet);
    }

    CUIMG_DEVICE void store_staged(int warp, int output, int row, const LanePacket& packet) const {
        __shared__ Vector
            staging[StencilTuning::warps_per_block][staging_bytes(size_of<LanePacket>) / vector_bytes];
        const RunPlace place{static_cast<u32>(tile_.y + row), static_cast<u64>(tile_.first_sample),
                             tile_.samples};
        store_run<Sample>(packet, images_[output], place, selection_, reinterpret_cast<u8*>(staging[warp]));
        __syncwarp();
    }

private:
    const OutputRows* images_;
    const Selection& selection_;
    const Tile& tile_;
};

// Filters `rows` rows, unrolled if that is a constant. `read(row)` gives a LaneRow, counted from the halo's
// first, and `write(output, row, packet)` takes the results.
template <int Unroll, class Input, class Filter, class Read, class Write>
CUIMG_DEVICE void sweep(const Filter& filter, int rows, AlphaRule alpha, Read read, Write write) {
    SlidingWindow<Filter, Input> window;
    CUIMG_UNROLL
    for (int row = 0; row < 2 * Input::radius; ++row) window.slide(filter, read(row));
#pragma unroll Unroll
    for (int row = 0; row < rows; ++row) {
        window.slide(filter, read(row + 2 * Input::radius));
        CUIMG_UNROLL
        for (int output = 0; output < Filter::outputs; ++output) {
            auto results = window.results(filter, output);
            if constexpr (Input::channels == 4 && is_same<typename Filter::In, typename Filter::Out>) {
                if (alpha == AlphaRule::copy) {
                    copy_alpha<typename Filter::Out>(read(row + Input::radius).own(), results);
                }
            }
            write(output, row, results);
        }
    }
}

template <class Input, class Filter, class Source, class Sink>
CUIMG_DEVICE void run_stencil(const Filter& filter, const Tile& tile, const Source& source,
                              const Sink& sink) {
    __shared__ Input input;
    source.fill(input);
    __syncthreads();

    constexpr int all_rows = rows_per_warp(Filter::size);
    const int warp = warp_index<StencilTuning::warps_per_block>();
    const int top = warp * all_rows;
    if (source.aligned() && sink.aligned() && top + all_rows <= tile.rows) {
        sweep<all_rows, Input>(
            filter, all_rows, sink.alpha(),
            [&](int row) { return LaneRow<Input>::aligned(input, top + row); },
            [&](int output, int row, const auto& packet) { sink.store_aligned(output, top + row, packet); });
    } else if (top < tile.rows) {
        sweep<1, Input>(
            filter, lesser(tile.rows - top, all_rows), sink.alpha(),
            [&](int row) { return LaneRow<Input>::skewed(input, top + row); },
            [&](int output, int row, const auto& packet) {
                sink.store_staged(warp, output, top + row, packet);
            });
    }
}

template <class Filter, int Channels>
__global__ void __launch_bounds__(stencil_threads)
    tuned_stencil_kernel(const StencilArguments arguments, const Filter filter) {
    using Input = InputTile<Filter, Channels>;
    using Sink = ImageTileSink<typename Filter::Out, samples_per_lane<Filter>, Filter::outputs>;
    const Tile tile = locate_tile(arguments.grid, blockIdx.x, warp_size * samples_per_lane<Filter>,
                                  tile_height(Filter::size));
    run_stencil<Input>(filter, tile, ImageTileSource<Input>(arguments, tile), Sink(arguments, tile));
}

}  // namespace cuimg::kernels
