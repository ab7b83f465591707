// One pass of Pillow's resize of bytes, as matrix products. A warp multiplies the weights of 16 outputs by 8
// *lines*, 32 taps at a time, and writes the result transposed: a line for each output.
//
// Pixels are *by channel*: each quad of a line is one word for each channel. See byte_product.cuh for g and
// t.
#pragma once

#include "kernels/engines/gather/patch.cuh"
#include "kernels/engines/shared/byte_product.cuh"
#include "kernels/functors/parts/two_pass.hpp"

namespace cuimg::kernels {

// Turns four pixels into a word for each channel.
template <int Channels>
CUIMG_DEVICE Words<Channels> by_channel(const Words<Channels>& pixels) {
    if constexpr (Channels == 1) return pixels;
    if constexpr (Channels == 2)
        return {__byte_perm(pixels[0], pixels[1], 0x6420), __byte_perm(pixels[0], pixels[1], 0x7531)};
    if constexpr (Channels == 3) {
        const u32 first_two = __byte_perm(pixels[0], pixels[1], 0x4130);
        const u32 last_two = __byte_perm(pixels[1], pixels[2], 0x6352);
        return {__byte_perm(first_two, last_two, 0x5410), __byte_perm(first_two, last_two, 0x7632),
                __byte_perm(__byte_perm(pixels[0], pixels[1], 0x52), pixels[2], 0x7410)};
    }
    if constexpr (Channels == 4) return transposed_bytes(pixels);
}

// In a line, where a column's first sample lies. Each next one is a word further on.
template <int Channels>
CUIMG_DEVICE int offset_by_channel(int column) {
    return (column & -quad_pixels) * Channels + (column & (quad_pixels - 1));
}

// An image in shared memory. As in a box, addresses wrap around.
template <int Channels>
struct SharedLines {
    u32 origin;
    u32 stride;

    // With the pixel (first_pixel, first_line) at this offset.
    CUIMG_DEVICE SharedLines(int offset, u32 line_bytes, u32 first_pixel, u32 first_line)
        : origin(shared_address(shared_byte(offset)).bits - first_pixel * Channels - first_line * line_bytes),
          stride(line_bytes) {}

    CUIMG_DEVICE SharedAddress at(u32 line) const { return {origin + line * stride}; }
};

struct IndexRange {
    int first;
    int end;
};

struct LinePass {
    const AxisWeights& weights;
    const int* first_taps;  // AxisWeights::first_tap_of_matrices() for each group of outputs.
    IndexRange outputs;
    IndexRange taps;
    IndexRange lines;  // The first is a multiple of four.
};

// A lane's B operands: of line g, quads t and t + 4 of a matrix's taps.
template <int Channels>
struct LineQuads {
    Words<Channels> halves[2];

    CUIMG_DEVICE void add_product(u32 (&sums)[4], const Vector& weights, int channel) const {
        add_byte_product<s8>(sums, weights, {halves[0][channel], halves[1][channel]});
    }
};

// A lane's A operands: of 32 taps, a matrix for each digit of the weights.
struct DigitMatrices {
    Vector digits[weight_digits];

    // `first` is the lane's part of a group's first matrix.
    CUIMG_DEVICE static DigitMatrices load_from(const Vector* first, int index) {
        const Vector* const own = first + index * weight_digits * warp_size;
        return {{own[0], own[warp_size], own[2 * warp_size]}};
    }
};

// What a warp needs for one group of outputs.
template <int Channels>
struct OutputGroup {
    const Vector* weights;
    IndexRange taps;  // The first is that of the first matrix.
    IndexRange lines;
    int line_step;
    SharedAddress results;  // Of the lane's first output in line 0.
    int result_stride;

    // `sums` are the lane's part of the product for eight lines.
    CUIMG_DEVICE void write(int line, int channel, const u32 (&sums)[4]) const {
        As<int, u8> samples[4];
        CUIMG_UNROLL
        for (int i = 0; i < 4; ++i) samples[i] = static_cast<int>(sums[i]) >> pillow_weight_bits;
        const u32 bytes = pack_word(samples);
        const SharedAddress to = results + line * Channels;
        store(shared_byte(to) + channel * word_bytes, static_cast<u16>(bytes));
        store(shared_byte(to + matrix_outputs / 2 * result_stride) + channel * word_bytes,
              static_cast<u16>(bytes >> 16));
    }
};

// For any number of taps. Each digit has sums of its own until the last matrix.
template <int Channels, class QuadsOf>
CUIMG_DEVICE void filter_group(const OutputGroup<Channels>& group, const QuadsOf& quads_of) {
    CUIMG_KEEP_ROLLED
    for (int line = group.lines.first; line < group.lines.end; line += group.line_step) {
        u32 sums[Channels][weight_digits][4] = {};
        const Vector* weights = group.weights;
        int tap = group.taps.first;
        CUIMG_KEEP_ROLLED
        do {
            const DigitMatrices matrices = DigitMatrices::load_from(weights, 0);
            const LineQuads<Channels> quads = quads_of(line + lane_g(), tap);
            CUIMG_UNROLL
            for (int i = 0; i < weight_digits * Channels; ++i)
                quads.add_product(sums[i % Channels][i / Channels], matrices.digits[i / Channels],
                                  i % Channels);
            weights += weight_digits * warp_size;
            tap += matrix_taps;
        } while (tap < group.taps.end);
        CUIMG_UNROLL
        for (int c = 0; c < Channels; ++c) {
            auto& [low, middle, high] = sums[c];
            CUIMG_UNROLL
            for (int i = 0; i < 4; ++i)
                low[i] += (high[i] * 256 + middle[i]) * 256 + PillowBytes<Channels>::start();
            group.write(line, c, low);
        }
    }
}

// For so few matrices that they stay in registers, as do the pixels. The digits then share their sums, by
// Horner's rule. That takes half the instructions.
template <int Matrices, int Channels, class QuadsOf>
CUIMG_DEVICE void filter_short_group(const OutputGroup<Channels>& group, const QuadsOf& quads_of) {
    DigitMatrices matrices[Matrices];
    CUIMG_UNROLL
    for (int m = 0; m < Matrices; ++m) matrices[m] = DigitMatrices::load_from(group.weights, m);
    CUIMG_KEEP_ROLLED
    for (int line = group.lines.first; line < group.lines.end; line += group.line_step) {
        LineQuads<Channels> quads[Matrices];
        CUIMG_UNROLL
        for (int m = 0; m < Matrices; ++m)
            quads[m] = quads_of(line + lane_g(), group.taps.first + m * matrix_taps);
        CUIMG_UNROLL
        for (int c = 0; c < Channels; ++c) {
            u32 sums[4] = {};
            CUIMG_UNROLL
            for (int digit = weight_digits - 1; digit >= 0; --digit) {
                CUIMG_UNROLL
                for (u32& sum : sums) sum = sum * 256 + (digit == 0 ? PillowBytes<Channels>::start() : 0);
                CUIMG_UNROLL
                for (int m = 0; m < Matrices; ++m) quads[m].add_product(sums, matrices[m].digits[digit], c);
            }
            group.write(line, c, sums);
        }
    }
}

// False if the group has too many taps.
template <int Channels, class QuadsOf>
CUIMG_DEVICE bool filter_group_if_short(const OutputGroup<Channels>& group, const QuadsOf& quads_of) {
    const int taps = group.taps.end - group.taps.first;
    if (taps > 2 * matrix_taps) return false;
    taps > matrix_taps ? filter_short_group<2>(group, quads_of) : filter_short_group<1>(group, quads_of);
    return true;
}

// Calls `filter(group)` for each of the warp's OutputGroups. The whole block must call it: half of the warps
// take the even groups, and half the odd. A filter's `quads_of(line, first_tap)` gives the lane's LineQuads.
template <int Channels, class Filter>
CUIMG_DEVICE void for_each_output_group(const LinePass& pass, const SharedLines<Channels>& to,
                                        const Filter& filter) {
    const int warp = gather_warp();
    const int first_output = pass.outputs.first & -matrix_outputs;
    CUIMG_KEEP_ROLLED
    for (int group = warp & 1; first_output + group * matrix_outputs < pass.outputs.end; group += 2) {
        const int output = first_output + group * matrix_outputs;
        // Only the matrices that meet the patch's taps count.
        const int skipped = greater(pass.taps.first - pass.first_taps[group], 0) & -matrix_taps;
        filter(OutputGroup<Channels>{
            reinterpret_cast<const Vector*>(pass.weights.matrix_of(output, skipped)) + lane_index(),
            {pass.first_taps[group] + skipped,
             lesser<int>(pass.first_taps[group] + pass.weights.stride, pass.taps.end)},
            {pass.lines.first + (warp >> 1) * matrix_lines, pass.lines.end},
            static_cast<int>(blockDim.x / warp_size / 2) * matrix_lines,
            to.at(output + lane_g()) + offset_by_channel<Channels>(2 * lane_t()),
            static_cast<int>(to.stride)});
    }
}

}  // namespace cuimg::kernels
