// The methods of kernels/functors/parts/map_methods.hpp on whole words of bytes, with the same results. A row
// of taps is loaded as words. Two rows are then interleaved, so that one dot product weighs a sample of both.
#pragma once

#include "kernels/core/byte_words.hpp"
#include "kernels/engines/shared/pixel_column.cuh"
#include "kernels/functors/parts/map_methods.hpp"

namespace cuimg::kernels {

// The bytes of `Taps` pixels in a row.
template <int Taps, int Channels>
using TapRow = Words<divide_rounding_up(Taps* Channels, word_bytes)>;

// From the words at `aligned`, of which the first holds the first byte. `byte` is that byte's address, or has
// its low bits.
template <int Taps, int Channels>
CUIMG_DEVICE TapRow<Taps, Channels> load_tap_row(const u8* aligned, u32 byte) {
    constexpr int count = TapRow<Taps, Channels>::count;
    constexpr int most_words = divide_rounding_up(Taps * Channels + word_bytes - 1, word_bytes);
    u32 words[count + 1] = {};
    CUIMG_UNROLL
    for (int i = 0; i < most_words; ++i) words[i] = load<u32>(aligned + i * word_bytes);
    TapRow<Taps, Channels> row;
    CUIMG_UNROLL
    for (int i = 0; i < count; ++i) row[i] = __funnelshift_r(words[i], words[i + 1], 8 * byte);
    return row;
}

// Adds this byte of `upper` times the low half of `weights`, and that of `lower` times the high half.
// `Weight` is u16 or s16.
template <class Weight, int Count>
CUIMG_DEVICE u32 add_column(u32 sum, u32 weights, const Words<Count>& upper, const Words<Count>& lower,
                            int byte) {
    // Two neighbouring bytes share the interleaved word.
    const u32 pairs = __byte_perm(upper[byte / word_bytes], lower[byte / word_bytes],
                                  byte % word_bytes < 2 ? 0x5140 : 0x7362);
    if constexpr (is_same<Weight, s16>) {
        return signed_dot_with_byte_pair(weights, pairs, byte % 2, static_cast<int>(sum));
    } else {
        return dot_with_byte_pair(weights, pairs, byte % 2, sum);
    }
}

// Each gives a pixel_word().
template <int Channels, class Row>
CUIMG_DEVICE u32 pixel_of_rows(NearestTaps::NoWeights /*weights*/, const Row* rows) {
    return rows[0][0];
}

template <int Channels, class Row>
CUIMG_DEVICE u32 pixel_of_rows(const BilinearTaps::ByteWeights& weights, const Row* rows) {
    u32 sums[Channels];
    CUIMG_UNROLL
    for (int c = 0; c < Channels; ++c) {
        const u32 left = add_column<u16>(1 << 15, weights.columns[0], rows[0], rows[1], c);
        sums[c] = add_column<u16>(left, weights.columns[1], rows[0], rows[1], Channels + c);
    }
    return pixel_word<2>(sums);
}

template <int Channels, class Row>
CUIMG_DEVICE u32 pixel_of_rows(const CubicTaps::Weights<int>& weights, const Row* rows) {
    const u32 upper = __byte_perm(weights.y[0], weights.y[1], 0x5410);
    const u32 lower = __byte_perm(weights.y[2], weights.y[3], 0x5410);
    u32 samples[Channels];
    CUIMG_UNROLL
    for (int c = 0; c < Channels; ++c) {
        samples[c] = CubicTaps::byte_of_columns(weights, [&](int i) {
            const int byte = i * Channels + c;
            return static_cast<int>(add_column<s16>(add_column<s16>(0, upper, rows[0], rows[1], byte), lower,
                                                    rows[2], rows[3], byte));
        });
    }
    return pixel_word(samples);
}

}  // namespace cuimg::kernels
