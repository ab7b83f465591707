// A lane owns a few columns and slides down them, keeping what the filter made of the last rows in registers.
#pragma once

#include "kernels/core/batch.hpp"
#include "kernels/core/int_pair.hpp"
#include "kernels/engines/staging.cuh"
#include "kernels/functors/filter.hpp"

namespace cuimg::kernels {

// What a lane holds of each row.
template <class In, int Channels, int Radius, int Samples>
struct LaneShape {
    using Sample = In;
    static constexpr int channels = Channels;
    static constexpr int radius = Radius;
    static constexpr int lane_samples = Samples;
    static constexpr int lane_bytes = Samples * size_of<In>;
    static constexpr int halo_bytes = Radius * Channels * size_of<In>;
};

// A lane's samples of one row, and the halo on either side.
template <class Shape>
struct LaneRow {
    using Sample = typename Shape::Sample;
    using Own = Words<Shape::lane_bytes / word_bytes>;
    static constexpr int halo_words = divide_rounding_up(Shape::halo_bytes, word_bytes);
    static constexpr int origin = halo_words * samples_per_word<Sample>;

    Words<Own::count + 2 * halo_words> words;

    // `halo(word)` counts from the start of `own`.
    template <class Halo>
    CUIMG_DEVICE static LaneRow around(const Own& own, Halo halo) {
        LaneRow result;
        CUIMG_UNROLL
        for (int i = -halo_words; i < Own::count + halo_words; ++i) {
            result.words[halo_words + i] = i >= 0 && i < Own::count ? own[i] : halo(i);
        }
        return result;
    }

    // The lanes form a ring.
    CUIMG_DEVICE static LaneRow from_neighbors(const Own& own) {
        return around(own, [&](int word) {
            return __shfl_sync(~0U, own[(word + Own::count) % Own::count],
                               lane_index() + (word < 0 ? warp_size - 1 : 1));
        });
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
    static constexpr int count = Count;
    T values[Count];

    CUIMG_DEVICE T operator()(int index) const { return values[index]; }
};

// For a tuned filter of bytes: what across() gave for each of a lane's columns, in the rows of the window.
template <class Filter, class Shape>
class SlidingWindow {
    static_assert(is_same<typename Filter::In, u8>);
    static constexpr bool in_pairs = is_same<typename Filter::Value, int>;
    using Value = Conditional<in_pairs, IntPair, float>;
    using Out = typename Filter::Out;
    using Taps = Held<Value, Filter::size>;
    static constexpr int samples = Shape::lane_samples;
    static constexpr int samples_per_column = in_pairs ? 2 : 1;
    static constexpr int columns = samples / samples_per_column;

public:
    CUIMG_DEVICE void slide(const Filter& filter, const LaneRow<Shape>& row) {
        CUIMG_UNROLL
        for (int column = 0; column < columns; ++column) {
            Taps taps;
            CUIMG_UNROLL
            for (int tap = 0; tap < Filter::size; ++tap) {
                taps.values[tap] = value_at<Value>(
                    row, column * samples_per_column + (tap - Shape::radius) * Shape::channels);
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

// The same window for a general filter, of any type. It tests each weight for 0, which is cheap if all of a
// lane's samples go through that together.
template <class Filter, class Shape, int Width, int Height>
class BatchWindow {
    static constexpr int samples = Shape::lane_samples;
    using Value = typename Filter::Value;
    using Row = LaneRow<Shape>;

    struct Taps {
        static constexpr int count = Width;
        Row row;

        CUIMG_DEVICE Batch<Value, samples> operator()(int tap) const {
            const int first = Row::origin + (tap - Shape::radius) * Shape::channels;
            Batch<Value, samples> batch;
            CUIMG_UNROLL
            for (int i = 0; i < samples; ++i) {
                batch.values[i] = unpack<As<Value, typename Shape::Sample>>(row.words, first + i);
            }
            return batch;
        }
    };

public:
    CUIMG_DEVICE void slide(const Filter& filter, const Row& row) {
        CUIMG_UNROLL
        for (int y = 1; y < Height; ++y) rows_.values[y - 1] = rows_.values[y];
        rows_.values[Height - 1] = filter.across(Taps{row});
    }

    CUIMG_DEVICE auto results(const Filter& filter, int output) const {
        const auto sums = filter.down(rows_);
        As<decltype(filter.finish(element(sums, 0), 0)), typename Filter::Out> results[samples];
        CUIMG_UNROLL
        for (int i = 0; i < samples; ++i) results[i] = filter.finish(element(sums, i), output);
        return pack(results);
    }

private:
    Held<decltype(Filter{}.across(Taps{})), Height> rows_ = {};
};

template <class Filter, class Shape, int Width, int Height>
using WindowFor = Conditional<Filter::size != any_size && is_same<typename Filter::In, u8>,
                              SlidingWindow<Filter, Shape>, BatchWindow<Filter, Shape, Width, Height>>;

}  // namespace cuimg::kernels
