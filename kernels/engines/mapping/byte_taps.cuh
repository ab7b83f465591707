// The methods of kernels/functors/parts/map_methods.hpp on whole words of bytes, with the same results. A row
// of taps is loaded as words. Two rows are then interleaved, so that one dot product weighs a sample of both.
#pragma once

#include "kernels/engines/shared/packet.cuh"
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
#if __CUDA_ARCH__ >= 610
    // These are in PTX because CUDA has no __dp2a for signed weights on unsigned bytes.
    if (is_same<Weight, u16> && byte % 2 == 0)
        asm("dp2a.lo.u32.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(weights), "r"(pairs));
    if (is_same<Weight, u16> && byte % 2 == 1)
        asm("dp2a.hi.u32.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(weights), "r"(pairs));
    if (is_same<Weight, s16> && byte % 2 == 0)
        asm("dp2a.lo.s32.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(weights), "r"(pairs));
    if (is_same<Weight, s16> && byte % 2 == 1)
        asm("dp2a.hi.s32.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(weights), "r"(pairs));
    return sum;
#else
    const u32 pair = pairs >> 16 * (byte % 2);
    return sum + from_bits<Weight>(weights) * (pair & 0xFF) +
           from_bits<Weight>(weights >> 16) * (pair >> 8 & 0xFF);
#endif
}

template <int Channels, class Row>
CUIMG_DEVICE u8 byte_of_rows(NearestTaps::NoWeights /*weights*/, const Row* rows, int channel) {
    return unpack<u8>(rows[0], channel);
}

template <int Channels, class Row>
CUIMG_DEVICE u8 byte_of_rows(const BilinearTaps::ByteWeights& weights, const Row* rows, int channel) {
    const u32 left = add_column<u16>(1 << 15, weights.columns[0], rows[0], rows[1], channel);
    return static_cast<u8>(add_column<u16>(left, weights.columns[1], rows[0], rows[1], Channels + channel) >>
                           16);
}

template <int Channels, class Row>
CUIMG_DEVICE u8 byte_of_rows(const CubicTaps::Weights<int>& weights, const Row* rows, int channel) {
    const u32 upper = __byte_perm(weights.y[0], weights.y[1], 0x5410);
    const u32 lower = __byte_perm(weights.y[2], weights.y[3], 0x5410);
    return CubicTaps::byte_of_columns(weights, [&](int i) {
        const int byte = i * Channels + channel;
        return static_cast<int>(add_column<s16>(add_column<s16>(0, upper, rows[0], rows[1], byte), lower,
                                                rows[2], rows[3], byte));
    });
}

}  // namespace cuimg::kernels
