// The stencil engine. A block loads a tile; then each lane owns a few columns and slides down its warp's
// rows, keeping what the filter made of the last rows in registers.
#pragma once

#include "kernels/core/int_pair.hpp"
#include "kernels/engines/stencil_tile.cuh"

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

// A filter's values are single samples...
template <class Filter>
struct SingleValues {
    using Value = Wide<typename Filter::In>;
    using Out = typename Filter::Out;
    static constexpr int samples = 1;

    template <class Row>
    CUIMG_DEVICE static Value read(const Row& row, int sample) {
        return unpack<As<Value, typename Filter::In>>(row.words, Row::origin + sample);
    }

    template <class Result, int Count>
    CUIMG_DEVICE static Packet<Out, Count> to_packet(const Result (&results)[Count]) {
        As<Result, Out> outputs[Count];
        CUIMG_UNROLL
        for (int i = 0; i < Count; ++i) outputs[i] = results[i];
        return pack(outputs);
    }
};

// ...or pairs of neighbouring bytes.
template <class Filter>
struct PairedValues {
    using Value = IntPair;
    using Out = typename Filter::Out;
    static constexpr int samples = 2;

    template <class Row>
    CUIMG_DEVICE static IntPair read(const Row& row, int sample) {
        const int byte = Row::origin + sample;
        const auto within_word = [&](int low) {
            return __byte_perm(row.words[low / word_bytes], 0, 0x4140 + 0x0101 * (low % word_bytes));
        };
        if (byte % word_bytes != 3) return {within_word(byte)};
        // A permutation cannot draw on two words and on zero, but the pairs on either side have zeros to
        // lend.
        return {__byte_perm(within_word(byte - 1), within_word(byte + 1), 0x5432)};
    }

    template <int Count>
    CUIMG_DEVICE static Packet<Out, 2 * Count> to_packet(const IntPair (&results)[Count]) {
        Packet<Out, 2 * Count> packet;
        CUIMG_UNROLL
        for (int i = 0; i < packet.count; ++i) {
            if constexpr (sizeof(Out) == 1) {
                packet[i] = __byte_perm(narrow_pair<Out>(results[2 * i]),
                                        narrow_pair<Out>(results[2 * i + 1]), 0x6420);
            } else {
                packet[i] = narrow_pair<Out>(results[i]);
            }
        }
        return packet;
    }
};

// What across() gave for each of a lane's columns, in the last 2 * radius + 1 rows.
template <class Filter, class Input>
class SlidingWindow {
    using Values = Conditional<Filter::takes_pairs, PairedValues<Filter>, SingleValues<Filter>>;
    using Value = typename Values::Value;
    static constexpr int taps = 2 * Filter::radius + 1;
    static constexpr int columns = samples_per_lane<Filter> / Values::samples;

public:
    CUIMG_DEVICE void slide(const Filter& filter, const LaneRow<Input>& row) {
        CUIMG_UNROLL
        for (int column = 0; column < columns; ++column) {
            Value values[taps];
            CUIMG_UNROLL
            for (int tap = 0; tap < taps; ++tap) {
                values[tap] =
                    Values::read(row, column * Values::samples + (tap - Filter::radius) * Input::channels);
                if (tap > 0) rows_[column][tap - 1] = rows_[column][tap];
            }
            rows_[column][taps - 1] = filter.across(values);
        }
    }

    CUIMG_DEVICE auto results(const Filter& filter) const {
        decltype(filter.down(rows_[0])) results[columns];
        CUIMG_UNROLL
        for (int column = 0; column < columns; ++column) results[column] = filter.down(rows_[column]);
        return Values::to_packet(results);
    }

private:
    typename Filter::template Row<Value> rows_[columns][taps] = {};
};

// How to store: a tile's rows, into an image.
template <class Sample, int LaneSamples>
class ImageTileSink {
    using LanePacket = Packet<Sample, LaneSamples>;

public:
    CUIMG_DEVICE ImageTileSink(const StencilArguments& arguments, const Tile& tile)
        : image_(arguments.output), selection_(arguments.selection), tile_(tile) {}

    CUIMG_DEVICE AlphaRule alpha() const { return selection_.alpha; }

    // Whether every lane's packet is one aligned vector, to be stored whole or not at all.
    CUIMG_DEVICE bool aligned() const {
        return image_.aligned() && tile_.samples % LaneSamples == 0 && !selection_.leaves_samples();
    }

    CUIMG_DEVICE void store_aligned(int row, const LanePacket& packet) const {
        const int sample = lane_index() * LaneSamples;
        u8* address =
            image_.row(static_cast<u32>(tile_.y + row)) + (tile_.first_sample + sample) * size_of<Sample>;
        if (sample < tile_.samples) store(address, packet);
    }

    CUIMG_DEVICE void store_staged(int warp, int row, const LanePacket& packet) const {
        __shared__ Vector
            staging[StencilTuning::warps_per_block][staging_bytes(size_of<LanePacket>) / vector_bytes];
        const RunPlace place{static_cast<u32>(tile_.y + row), static_cast<u64>(tile_.first_sample),
                             tile_.samples};
        store_run<Sample>(packet, image_, place, selection_, reinterpret_cast<u8*>(staging[warp]));
        __syncwarp();
    }

private:
    const OutputRows& image_;
    const Selection& selection_;
    const Tile& tile_;
};

// Filters `rows` rows, unrolled if that is a constant. `read(row)` gives a LaneRow, counted from the halo's
// first, and `write(row, packet)` takes the results.
template <int Unroll, class Input, class Filter, class Read, class Write>
CUIMG_DEVICE void sweep(const Filter& filter, int rows, AlphaRule alpha, Read read, Write write) {
    SlidingWindow<Filter, Input> window;
    CUIMG_UNROLL
    for (int row = 0; row < 2 * Filter::radius; ++row) window.slide(filter, read(row));
#pragma unroll Unroll
    for (int row = 0; row < rows; ++row) {
        window.slide(filter, read(row + 2 * Filter::radius));
        auto results = window.results(filter);
        if constexpr (Input::channels == 4 && is_same<typename Filter::In, typename Filter::Out>) {
            if (alpha == AlphaRule::copy)
                copy_alpha<typename Filter::Out>(read(row + Filter::radius).own(), results);
        }
        write(row, results);
    }
}

template <class Input, class Filter, class Source, class Sink>
CUIMG_DEVICE void run_stencil(const Filter& filter, const Tile& tile, const Source& source,
                              const Sink& sink) {
    __shared__ Input input;
    source.fill(input);
    __syncthreads();

    constexpr int all_rows = StencilTuning::rows_per_warp;
    const int warp = warp_index<StencilTuning::warps_per_block>();
    const int top = warp * all_rows;
    if (source.aligned() && sink.aligned() && top + all_rows <= tile.rows) {
        sweep<all_rows, Input>(
            filter, all_rows, sink.alpha(),
            [&](int row) { return LaneRow<Input>::aligned(input, top + row); },
            [&](int row, const auto& packet) { sink.store_aligned(top + row, packet); });
    } else if (top < tile.rows) {
        sweep<1, Input>(
            filter, lesser(tile.rows - top, all_rows), sink.alpha(),
            [&](int row) { return LaneRow<Input>::skewed(input, top + row); },
            [&](int row, const auto& packet) { sink.store_staged(warp, top + row, packet); });
    }
}

template <class Filter, int Channels>
__global__ void __launch_bounds__(stencil_threads)
    stencil_kernel(const StencilArguments arguments, const Filter filter) {
    using Input = InputTile<Filter, Channels>;
    using Sink = ImageTileSink<typename Filter::Out, samples_per_lane<Filter>>;
    const Tile tile = locate_tile(arguments.grid, blockIdx.x, warp_size * samples_per_lane<Filter>);
    run_stencil<Input>(filter, tile, ImageTileSource<Input>(arguments, tile), Sink(arguments, tile));
}

}  // namespace cuimg::kernels
