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
};

template <int Channels>
class LineSums {
public:
    CUIMG_DEVICE LineSums() {
        CUIMG_UNROLL
        for (int i = 0; i < Channels * weight_digits * 4; ++i)
            sums_[i / 4][i % 4] = i / 4 % weight_digits == 0 ? PillowBytes<Channels>::start() : 0;
    }

    CUIMG_DEVICE void add(const Vector (&matrices)[weight_digits], const LineQuads<Channels>& quads) {
        CUIMG_UNROLL
        for (int digit = 0; digit < weight_digits; ++digit) {
            CUIMG_UNROLL
            for (int c = 0; c < Channels; ++c)
                add_byte_product<s8>(sums_[c * weight_digits + digit], matrices[digit],
                                     {quads.halves[0][c], quads.halves[1][c]});
        }
    }

    // `to` is the address of the lane's first result.
    CUIMG_DEVICE void write(SharedAddress to, int to_stride) const {
        CUIMG_UNROLL
        for (int c = 0; c < Channels; ++c) {
            As<int, u8> samples[4];
            CUIMG_UNROLL
            for (int i = 0; i < 4; ++i) {
                const auto of_digit = [&](int digit) { return sums_[c * weight_digits + digit][i]; };
                samples[i] = static_cast<int>((of_digit(2) * 256 + of_digit(1)) * 256 + of_digit(0)) >>
                             pillow_weight_bits;
            }
            const u32 bytes = pack_word(samples);
            store(shared_byte(to) + c * word_bytes, static_cast<u16>(bytes));
            store(shared_byte(to + matrix_outputs / 2 * to_stride) + c * word_bytes,
                  static_cast<u16>(bytes >> 16));
        }
    }

private:
    u32 sums_[Channels * weight_digits][4];
};

// `quads_of(line, first_tap)` gives the lane's LineQuads. The whole block must call it: half of the warps
// take the even groups of outputs, and half the odd.
template <int Channels, class QuadsOf>
CUIMG_DEVICE void filter_lines(const LinePass& pass, const QuadsOf& quads_of,
                               const SharedLines<Channels>& to) {
    const int warp = gather_warp();
    const int lines_at_once = static_cast<int>(blockDim.x / warp_size / 2) * matrix_lines;
    const int first_output = pass.outputs.first & -matrix_outputs;
    CUIMG_KEEP_ROLLED
    for (int group = warp & 1; first_output + group * matrix_outputs < pass.outputs.end; group += 2) {
        const int output = first_output + group * matrix_outputs;
        // Only the matrices that meet the patch's taps count.
        const int skipped = greater(pass.taps.first - pass.first_taps[group], 0) & -matrix_taps;
        const IndexRange taps{pass.first_taps[group] + skipped,
                              lesser<int>(pass.first_taps[group] + pass.weights.stride, pass.taps.end)};
        const Vector* const first_weights =
            reinterpret_cast<const Vector*>(pass.weights.matrix_of(output, skipped)) + lane_index();
        const SharedAddress results = to.at(output + lane_g()) + offset_by_channel<Channels>(2 * lane_t());
        CUIMG_KEEP_ROLLED
        for (int line = pass.lines.first + (warp >> 1) * matrix_lines; line < pass.lines.end;
             line += lines_at_once) {
            LineSums<Channels> sums;
            const Vector* weights = first_weights;
            int tap = taps.first;
            CUIMG_KEEP_ROLLED
            do {
                const Vector matrices[]{weights[0], weights[warp_size], weights[2 * warp_size]};
                sums.add(matrices, quads_of(line + lane_g(), tap));
                weights += weight_digits * warp_size;
                tap += matrix_taps;
            } while (tap < taps.end);
            sums.write(results + line * Channels, to.stride);
        }
    }
}

}  // namespace cuimg::kernels
