// The commonest resize, bilinear of three bytes, on whole words. Byte by byte, a pixel takes 15 loads and
// stores, which keep the L1 cache busier than the memory. Here it takes 7, with the same result.
#pragma once

#include "kernels/engines/shared/staging.cuh"
#include "kernels/functors/parts/resize_sampler.hpp"

namespace cuimg::kernels {

using RgbBilinear = Resize<Bilinear, u8, 3>;

// One lane's column. The warp's lanes have consecutive columns, from a multiple of four on.
class RgbBilinearColumn {
    using Place = RgbBilinear::Place;
    static constexpr int channels = RgbBilinear::channels;

public:
    // It must hold for every lane. The words around a pair of taps reach a pixel before it, and two after it.
    CUIMG_DEVICE static bool suits(const Resizing& images, const Place& column) {
        const u64 alignment =
            images.input.pitch | images.output.pitch | reinterpret_cast<u64>(images.output.data);
        return alignment % word_bytes == 0 && (images.input.pitch | images.output.pitch) <= ~0U &&
               column.taps.first >= 1 && column.taps.first < images.x_axis.source - 3;
    }

    CUIMG_DEVICE RgbBilinearColumn(const Resizing& images, const Place& column)
        : images_(images), share_(column.taps.share) {
        const u8* first = images.input.data + s64{column.taps.first} * channels;
        skew_ = misalignment(first) % word_bytes;
        source_ = first - skew_;
        target_ = images.output.data + s64{column.at} * channels + lane_index() % 4;
    }

    // The pixel is in the low three bytes.
    CUIMG_DEVICE u32 read(const Place& row) const {
        const Words<2> upper = taps_in_row(row.taps.first);
        const Words<2> lower = taps_in_row(row.taps.second);
        u32 rounded[channels];
        CUIMG_UNROLL
        for (int c = 0; c < channels; ++c) {
            const float sample =
                Bilinear::between<u8>(along_row(upper, c), along_row(lower, c), row.taps.share);
            rounded[c] = bit_cast<u32>(sample + integers_only<float>);
        }
        return __byte_perm(__byte_perm(rounded[0], rounded[1], 0x40), rounded[2], 0x410);
    }

    // Four pixels are three words. Of every four lanes, the first three each write one, with bytes of the
    // next lane's.
    CUIMG_DEVICE void write(const Place& row, u32 pixel) const {
        const int word = lane_index() % 4;
        const u32 next = __shfl_down_sync(~0U, pixel, 1);
        if (word < channels)
            store(target_ + offset_of(row.at, images_.output.pitch),
                  __byte_perm(pixel, next, 0x654210 >> 4 * word));
    }

private:
    CUIMG_DEVICE static u64 offset_of(u32 row, u64 pitch) { return u64{row} * static_cast<u32>(pitch); }

    CUIMG_DEVICE Words<2> taps_in_row(int row) const {
        return load_skewed<Words<2>>(source_ + offset_of(row, images_.input.pitch), skew_);
    }

    // A byte goes into the significand of 2^23, which a difference of two does not have to take off.
    CUIMG_DEVICE float along_row(const Words<2>& taps, int channel) const {
        const auto raised = [&](int byte) {
            return bit_cast<float>(
                __byte_perm(taps[byte / word_bytes], bit_cast<u32>(0x1p23F), 0x7440 + byte % word_bytes));
        };
        return multiply_add(raised(channels + channel) - raised(channel), share_, raised(channel) - 0x1p23F);
    }

    const Resizing& images_;
    const u8* source_;  // In row 0, the aligned word that holds the first tap's first byte.
    u8* target_;
    int skew_;
    float share_;
};

}  // namespace cuimg::kernels
