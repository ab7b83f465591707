// A thread's part of the first pass: one element of a few rows of the middle image. An element is a pixel, or
// a sample if the number of channels is a run-time value. Several lanes may share an element's taps.
#pragma once

#include "kernels/core/border.hpp"
#include "kernels/engines/shared/packet.cuh"
#include "kernels/engines/two_pass/layout.hpp"
#include "kernels/engines/two_pass/weight_groups.cuh"

namespace cuimg::kernels {

template <class Resizer>
class RowPass {
    using T = typename Resizer::Sample;
    static constexpr int rows = rows_per_row_thread;

public:
    static constexpr int samples = greater(Resizer::channels, 1);
    using Sums = typename Resizer::Sum[rows][samples];

    // It starts at the row `top` of the input.
    CUIMG_DEVICE RowPass(const TwoPassArguments& arguments, s64 element, int top)
        : arguments_(arguments), rows_left_(arguments.input_rows - top) {
        const SamplePlace place =
            Resizer::channels == 0 ? place_of_sample(element, channels()) : SamplePlace{element, 0};
        const TapSpan span = arguments.x.spans[place.x];
        first_tap_ = arguments.input.row(top) + (s64{span.first} * channels() + place.channel) * size_of<T>;
        groups_ = divide_rounding_up<u32>(span.count, taps_per_group);
        pixels_to_the_edge_ = arguments.x.source - span.first;
        starts_inside_ = span.first >= word_bytes;
        weights_ = weight_groups(arguments.x, static_cast<int>(place.x));
    }

    // Adds every `lanes`-th group of taps, from the group `lane` on. Rows past the input's end repeat its
    // last one.
    CUIMG_DEVICE void add_groups(u32 lane, u32 lanes, Sums& sums) const {
        CUIMG_KEEP_ROLLED
        for (u32 group = lane; group < groups_; group += lanes) {
            const WeightGroup weights = weights_[group];
            const u32 first = group * taps_per_group;
            Taps taps;
            load_group(first_tap_ + u64{first} * (channels() * size_of<T>), pixels_to_the_edge_ - first,
                       taps);
            CUIMG_UNROLL
            for (int tap = 0; tap < taps_per_group; ++tap) {
                CUIMG_UNROLL
                for (int i = 0; i < rows * samples; ++i) {
                    auto& sum = sums[i / samples][i % samples];
                    sum = Resizer::added(sum, weights[tap], taps[i / samples][tap][i % samples]);
                }
            }
        }
    }

private:
    using Taps = T[rows][taps_per_group][samples];

    CUIMG_DEVICE int channels() const {
        return Resizer::channels == 0 ? arguments_.channels : Resizer::channels;
    }

    // A group's taps past the span have the weight 0, so any pixel of the image serves for them. Away from
    // the edges there is a version for each number of channels, in which the taps' offsets are immediates.
    CUIMG_DEVICE void load_group(const u8* from, u32 pixels_left, Taps& taps) const {
        if (pixels_left < taps_per_group || rows_left_ < rows)
            return load_taps(from, channels(), lesser<u32>(pixels_left, taps_per_group), rows_left_, taps);
        if constexpr (Resizer::channels != 0) {
            if (starts_inside_ && pixels_left >= taps_per_group + word_bytes) return load_words(from, taps);
        }
        if (channels() == 1) return load_taps(from, 1, taps_per_group, rows, taps);
        if (channels() == 3) return load_taps(from, 3, taps_per_group, rows, taps);
        if (channels() == 4) return load_taps(from, 4, taps_per_group, rows, taps);
        load_taps(from, 2, taps_per_group, rows, taps);
    }

    // For bytes. It reads up to three more on either side.
    CUIMG_DEVICE void load_words(const u8* from, Taps& taps) const {
        CUIMG_UNROLL
        for (int row = 0; row < rows; ++row, from += arguments_.input.pitch) {
            const auto words = load_unaligned<Words<samples>>(from);
            CUIMG_UNROLL
            for (int i = 0; i < taps_per_group * samples; ++i)
                taps[row][i / samples][i % samples] = unpack<u8>(words, i);
        }
    }

    // It reads no more than so many pixels and rows, and repeats the last.
    CUIMG_DEVICE void load_taps(const u8* from, int channels, int pixels, int readable_rows,
                                Taps& taps) const {
        CUIMG_UNROLL
        for (int row = 0; row < rows; ++row) {
            CUIMG_UNROLL
            for (int i = 0; i < taps_per_group * samples; ++i) {
                taps[row][i / samples][i % samples] = reinterpret_cast<const T*>(
                    from)[lesser(i / samples, pixels - 1) * channels + i % samples];
            }
            if (row + 1 < readable_rows) from += arguments_.input.pitch;
        }
    }

    const TwoPassArguments& arguments_;
    int rows_left_;
    const u8* first_tap_;  // In the top row.
    u32 groups_;
    u32 pixels_to_the_edge_;  // From the first tap.
    bool starts_inside_;
    const WeightGroup* weights_;
};

}  // namespace cuimg::kernels
