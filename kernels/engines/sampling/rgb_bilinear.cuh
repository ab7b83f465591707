// The commonest resize, bilinear of three bytes, on whole words. Byte by byte, a pixel takes 15 loads and
// stores, which keep the L1 cache busier than the memory. Here it takes 7, with the same result.
#pragma once

#include "kernels/engines/shared/pixel_column.cuh"
#include "kernels/functors/parts/resize_sampler.hpp"

namespace cuimg::kernels {

using RgbBilinear = Resize<Bilinear, u8, 3>;

// One lane's column. The warp's lanes have consecutive columns, from `left` on.
class RgbBilinearColumn {
    using Place = RgbBilinear::Place;
    static constexpr int channels = RgbBilinear::channels;

public:
    // The aligned words that hold a pixel's taps, in the upper and the lower row.
    struct TapWords {
        u32 rows[2][3];
    };

    // It must hold for every lane. The words around a pair of taps reach a pixel before it, and two after it.
    CUIMG_DEVICE static bool suits(const Resizing& images, const Place& column) {
        return images.input.pitch % word_bytes == 0 && column.taps.first >= 1 &&
               column.taps.first < images.x_axis.source - 3;
    }

    CUIMG_DEVICE RgbBilinearColumn(const Resizing& images, const Place& column, int left)
        : target_(images.output, left, images.x_axis.target), share_(column.taps.share) {
        const u8* first = images.input.data + s64{column.taps.first} * channels;
        skew_ = misalignment(first) % word_bytes;
        source_ = {first - skew_, images.input.pitch};
    }

    CUIMG_DEVICE TapWords read(const Place& row) const {
        const u8* const rows[]{source_.row(static_cast<u32>(row.taps.first)),
                               source_.row(static_cast<u32>(row.taps.second))};
        TapWords taps;
        CUIMG_UNROLL
        for (int i = 0; i < 6; ++i) taps.rows[i / 3][i % 3] = load<u32>(rows[i / 3] + i % 3 * word_bytes);
        return taps;
    }

    CUIMG_DEVICE void write(const Place& row, const TapWords& taps) const {
        u32 rounded[channels];
        CUIMG_UNROLL
        for (int c = 0; c < channels; ++c) {
            const float sample =
                Bilinear::between<u8>(along_row(taps.rows[0], c), along_row(taps.rows[1], c), row.taps.share);
            rounded[c] = bit_cast<u32>(sample + integers_only<float>);
        }
        target_.store(row.at, pixel_word(rounded));
    }

private:
    // A byte goes into the significand of 2^23, which a difference of two does not have to take off.
    CUIMG_DEVICE float along_row(const u32 (&words)[3], int channel) const {
        const auto raised = [&](int byte) {
            const u32 word =
                __funnelshift_r(words[byte / word_bytes], words[byte / word_bytes + 1], 8 * skew_);
            return bit_cast<float>(__byte_perm(word, bit_cast<u32>(0x1p23F), 0x7440 + byte % word_bytes));
        };
        return multiply_add(raised(channels + channel) - raised(channel), share_, raised(channel) - 0x1p23F);
    }

    InputRows source_;  // From the aligned word that holds the first tap's first byte.
    PixelColumn<channels> target_;
    int skew_;
    float share_;
};

}  // namespace cuimg::kernels
