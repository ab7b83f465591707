// The methods of kernels/functors/parts/warp_methods.hpp on pixels in words, with the same results. For
// bytes, two rows are interleaved, so that one dot product weighs a sample of both.
#pragma once

#include "kernels/core/byte_words.hpp"
#include "kernels/engines/gather/quad.cuh"
#include "kernels/functors/parts/warp_methods.hpp"

namespace cuimg::kernels {

// A pixel's first tap in the warp's input, and its position's fractions.
struct FirstTap {
    PixelPlace place;
    u32 x_fraction;
    u32 y_fraction;

    template <class Method>
    CUIMG_DEVICE static FirstTap at(Anchor anchor, TapPosition<Method> position) {
        return {{anchor.x + position.column(), anchor.y + position.row()},
                position.x_fraction(),
                position.y_fraction()};
    }
};

// Adds a channel of `upper` times the low half of `weights`, and that of `lower` times the high half.
// `Weight` is u16 or s16.
template <class Weight>
CUIMG_DEVICE u32 add_column(u32 sum, u32 weights, const Words<1>& upper, const Words<1>& lower, int channel) {
    // Two neighbouring channels share the interleaved word.
    const u32 pairs = __byte_perm(upper[0], lower[0], channel < 2 ? 0x5140 : 0x7362);
    if constexpr (is_same<Weight, s16>) {
        return signed_dot_with_byte_pair(weights, pairs, channel % 2, static_cast<int>(sum));
    } else {
        return dot_with_byte_pair(weights, pairs, channel % 2, sum);
    }
}

// `x` and `y` are the position's fractions, and `taps[j][i]` is the pixel in row j and column i.
template <class Element, class Method>
CUIMG_DEVICE PixelWords<Element> blended(u32 x, u32 y,
                                         const PixelWords<Element> (&taps)[Method::taps][Method::taps]) {
    using T = SampleOf<Element>;
    constexpr int channels = channels_of<Element>;
    [[maybe_unused]] const auto weights = Method::template weights<T>(x, y);
    [[maybe_unused]] u32 bits[channels];
    if constexpr (is_same<Method, NearestTaps>) {
        return taps[0][0];
    } else if constexpr (is_same<T, u8> && is_same<Method, BilinearTaps>) {
        CUIMG_UNROLL
        for (int c = 0; c < channels; ++c) {
            const u32 left = add_column<u16>(1 << 15, weights.columns[0], taps[0][0], taps[1][0], c);
            bits[c] = add_column<u16>(left, weights.columns[1], taps[0][1], taps[1][1], c);
        }
        return {pixel_word<2>(bits)};
    } else if constexpr (is_same<T, u8>) {
        const u32 upper = __byte_perm(weights.y[0], weights.y[1], 0x5410);
        const u32 lower = __byte_perm(weights.y[2], weights.y[3], 0x5410);
        CUIMG_UNROLL
        for (int c = 0; c < channels; ++c) {
            bits[c] = Method::byte_of_columns(weights, [&](int i) {
                return static_cast<int>(add_column<s16>(add_column<s16>(0, upper, taps[0][i], taps[1][i], c),
                                                        lower, taps[2][i], taps[3][i], c));
            });
        }
        return pixel_of_bits<Element>(bits);
    } else {
        CUIMG_UNROLL
        for (int c = 0; c < channels; ++c) {
            bits[c] = to_bits(Method::template sample<T>(
                weights, [&](int i, int j) { return unpack<As<float, T>>(taps[j][i], c).value; }));
        }
        return pixel_of_bits<Element>(bits);
    }
}

}  // namespace cuimg::kernels
