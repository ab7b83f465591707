// A filter stage. Each lane slides a window down its columns of a tile, and keeps in registers what across()
// made of the window's rows.
#pragma once

#include "kernels/core/int_pair.hpp"
#include "kernels/core/simd.hpp"
#include "kernels/engines/tile/tile.cuh"
#include "kernels/functors/parts/filter.hpp"

namespace cuimg::kernels {

// The bytes at `byte` and `byte + 1`, as the halves of a pair.
template <int Count>
CUIMG_DEVICE IntPair pair_at(const Words<Count>& words, int byte) {
    const auto within_word = [&](int low) {
        return __byte_perm(words[low / word_bytes], 0, 0x4140 + 0x0101 * (low % word_bytes));
    };
    if (byte % word_bytes != 3) return {within_word(byte)};
    // One permutation cannot take from two words and from zero, but the pairs on either side hold zeros.
    return {__byte_perm(within_word(byte - 1), within_word(byte + 1), 0x5432)};
}

template <int Byte>
CUIMG_DEVICE u32 four_bytes(BytePair<Byte> low, BytePair<Byte> high) {
    return __byte_perm(low.bits, high.bits, 0x6420 + 0x1111 * Byte);
}

CUIMG_DEVICE u32 four_bytes(IntPair low, IntPair high) {
    return four_bytes(BytePair<0>{narrow_pair<u8>(low)}, BytePair<0>{narrow_pair<u8>(high)});
}

// A lane's row, widened to the values that the filter computes with. `(tap)` gives the value in that column
// of the window, for all the lane's samples at once.
template <class Value, class Row, int Width>
struct RowTaps {
    static constexpr int count = Width;
    static constexpr int samples_per_value = is_same<Value, IntPair> ? 2 : 1;
    static constexpr int lane_values = Row::samples / samples_per_value;

    // One starts at every sample. The compiler drops those that no tap uses.
    Value values[Row::samples + (Width - 1) * Row::channels - (samples_per_value - 1)];

    CUIMG_DEVICE static RowTaps of(const Row& row) {
        constexpr int first = Row::origin - Width / 2 * Row::channels;
        RowTaps taps;
        CUIMG_UNROLL
        for (int i = 0; i < size_of<RowTaps> / size_of<Value>; ++i) {
            if constexpr (is_same<Value, IntPair>) {
                taps.values[i] = pair_at(row.words, first + i);
            } else {
                taps.values[i] = unpack<As<Value, typename Row::Sample>>(row.words, first + i);
            }
        }
        return taps;
    }

    CUIMG_DEVICE Simd<Value, lane_values> operator()(int tap) const {
        Simd<Value, lane_values> column;
        CUIMG_UNROLL
        for (int i = 0; i < lane_values; ++i)
            column.values[i] = values[tap * Row::channels + i * samples_per_value];
        return column;
    }
};

template <class Filter, class Row, int Width, int Height>
class SlidingWindow {
    static constexpr bool in_pairs = computes_pairs<Filter>;
    static constexpr int samples = Row::samples;
    using Out = typename Filter::Out;
    using Taps = RowTaps<Conditional<in_pairs, IntPair, typename Filter::Value>, Row, Width>;

    using Reduced = decltype(Filter{}.across(Taps{}));

public:
    // The rows are a ring, in which the new one replaces the oldest. `slot` must be known at compile time.
    CUIMG_DEVICE void replace(int slot, const Filter& filter, const Row& row) {
        rows_[slot] = filter.across(Taps::of(row));
    }

    // Makes the last slot the oldest.
    CUIMG_DEVICE void shift_up() {
        CUIMG_UNROLL
        for (int y = 1; y < Height; ++y) rows_[y - 1] = rows_[y];
    }

    CUIMG_DEVICE Simd<Packet<Out, samples>, Filter::outputs> results(int newest_slot,
                                                                     const Filter& filter) const {
        const auto row = [&](int y) { return rows_[(newest_slot + 1 + y) % Height]; };
        const auto sums = filter.down(CountedTaps<Height, decltype(row)>{row});
        Simd<Packet<Out, samples>, Filter::outputs> packets;
        CUIMG_UNROLL
        for (int output = 0; output < Filter::outputs; ++output)
            packets.values[output] = finish(filter, sums, output);
        return packets;
    }

private:
    template <class Sums>
    CUIMG_DEVICE static Packet<Out, samples> finish(const Filter& filter, const Sums& sums, int output) {
        if constexpr (in_pairs && Filter::finishes_pairs) {
            const auto pair = [&](int i) { return filter.finish(element(sums, i), output); };
            Packet<Out, samples> packet;
            CUIMG_UNROLL
            for (int i = 0; i < packet.count; ++i) {
                if constexpr (sizeof(Out) == 1) {
                    packet[i] = four_bytes(pair(2 * i), pair(2 * i + 1));
                } else {
                    packet[i] = narrow_pair<Out>(pair(i));
                }
            }
            return packet;
        } else {
            As<decltype(filter.finish(sum_of_sample(sums, 0), 0)), Out> results[samples];
            CUIMG_UNROLL
            for (int i = 0; i < samples; ++i) results[i] = filter.finish(sum_of_sample(sums, i), output);
            return pack(results);
        }
    }

    template <class Sums>
    CUIMG_DEVICE static auto sum_of_sample(const Sums& sums, int sample) {
        if constexpr (in_pairs) {
            return element(element(sums, sample / 2), sample % 2);
        } else {
            return element(sums, sample);
        }
    }

    Reduced rows_[Height];
};

// Unrolled by the window's height, each row stays in its registers. Rolled, the rows are copied upwards, but
// the code is that many times shorter.
enum class RowLoop { rolled, unrolled };

// Calls `step(i)` for i from `First` up to `End`, in straight-line code, until one returns false.
template <int First, int End, class Step>
CUIMG_DEVICE void repeat_while(const Step& step) {
    if constexpr (First < End) {
        if (step(First)) repeat_while<First + 1, End>(step);
    }
}

// Filters these rows of the tile, and calls `use(y, results)` for each. `results.values` holds the lane's
// packet for each of the filter's outputs.
template <int Width, int Height, RowLoop Loop, class Filter, class AnyTile, class Use>
CUIMG_DEVICE void filter_rows(const Filter& filter, const AnyTile& tile, RowRange rows, const Use& use) {
    constexpr int rows_below = Height - 1 - Height / 2;
    if (rows.first == rows.end) return;
    SlidingWindow<Filter, decltype(tile.lane_row(0)), Width, Height> window;
    CUIMG_UNROLL
    for (int slot = 1; slot < Height; ++slot)
        window.replace(slot, filter, tile.lane_row(rows.first + rows_below - Height + slot));

    int y = rows.first;
    const auto next_row = [&](int slot) CUIMG_ALWAYS_INLINE {
        if (Loop == RowLoop::rolled) window.shift_up();
        window.replace(slot, filter, tile.lane_row(y + rows_below));
        use(y, window.results(slot, filter));
        return ++y != rows.end;
    };
    // Both forms do the same. The loop compiles in as little as 60% of the time. The written-out copies take
    // up to 17 fewer registers in the library's own kernels, which keeps the 3x3 median from spilling.
    constexpr int first_slot = Loop == RowLoop::unrolled ? 0 : Height - 1;
    if constexpr (is_generated) {
        CUIMG_KEEP_ROLLED
        while (true) {
            CUIMG_UNROLL
            for (int slot = first_slot; slot < Height; ++slot) {
                if (!next_row(slot)) return;
            }
        }
    } else {
        CUIMG_KEEP_ROLLED
        while (y < rows.end) repeat_while<first_slot, Height>(next_row);
    }
}

}  // namespace cuimg::kernels
