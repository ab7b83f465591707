// Stores for the engines in which a lane makes single pixels of bytes, down one column of the output.
#pragma once

#include "kernels/engines/shared/staging.cuh"

namespace cuimg::kernels {

// A pixel's bytes in one word, channel 0 lowest. Each sample is that `Byte` of its word, and the other bytes
// may hold anything.
template <int Byte = 0, int Channels>
CUIMG_DEVICE u32 pixel_word(const u32 (&samples)[Channels]) {
    constexpr u32 pair = 0x40 + 0x11 * Byte;
    if constexpr (Channels == 1) return samples[0] >> 8 * Byte;
    if constexpr (Channels == 2) return __byte_perm(samples[0], samples[1], pair);
    if constexpr (Channels == 3)
        return __byte_perm(__byte_perm(samples[0], samples[1], pair), samples[2], 0x410 + 0x100 * Byte);
    if constexpr (Channels == 4)
        return __byte_perm(__byte_perm(samples[0], samples[1], pair),
                           __byte_perm(samples[2], samples[3], pair), 0x5410);
}

// Four pixels of three bytes are three words. Of every four lanes, the first three each get one, which ends
// with bytes of the next lane's pixel. All lanes must call it.
CUIMG_DEVICE u32 word_of_three_byte_pixels(u32 pixel) {
    return __byte_perm(pixel, __shfl_down_sync(~0U, pixel, 1), 0x654210 >> 4 * (lane_index() % 4));
}

// The warp's lanes have the columns from `left` on, which is a multiple of four. Those past `width` write
// nothing.
template <int Channels>
class PixelColumn {
    using Unit = Conditional<Channels == 1, u8, Conditional<Channels == 2, u16, u32>>;

public:
    CUIMG_DEVICE PixelColumn(const OutputRows& output, int left, int width)
        : in_units_(width - left >= warp_size && output.aligned_to(sizeof(Unit))),
          writes_(in_units_ ? word_of_lane() < 3 : lane_index() < width - left),
          column_{output.data + (s64{left} + lane_index()) * Channels + (in_units_ ? word_of_lane() : 0),
                  output.pitch} {}

    // The first `rows` of the pixels, from row `y` down. Each is a pixel_word(). All lanes must call it.
    template <int Count>
    CUIMG_DEVICE void store(u32 y, const u32 (&pixels)[Count], int rows) const {
        u8* target = column_.row(y);
        if (in_units_) {
            CUIMG_UNROLL
            for (int i = 0; i < Count; ++i, target += column_.pitch) {
                const u32 unit = Channels == 3 ? word_of_three_byte_pixels(pixels[i]) : pixels[i];
                if (writes_ && i < rows) kernels::store(target, static_cast<Unit>(unit));
            }
        } else if (writes_) {
            CUIMG_UNROLL
            for (int i = 0; i < Count; ++i, target += column_.pitch) {
                CUIMG_UNROLL
                for (int c = 0; c < Channels; ++c) {
                    if (i < rows) target[c] = static_cast<u8>(pixels[i] >> 8 * c);
                }
            }
        }
    }

private:
    CUIMG_DEVICE static int word_of_lane() { return Channels == 3 ? lane_index() % 4 : 0; }

    bool in_units_;
    bool writes_;
    OutputRows column_;
};

}  // namespace cuimg::kernels
