// OpenCV's gray of bytes, which to_gray and to_tensor share.
#pragma once

#include "kernels/core/byte_words.hpp"
#include "kernels/core/signature.hpp"

namespace cuimg::kernels {

// The weights of red, green and blue in 15-bit fixed point.
CUIMG_FN Pixel<int, 3> bt601_fixed_point() {
    return {9798, 19235, 3735};
}

template <class Color>
struct FixedPointGray {
    static constexpr int channels = Storage<Color>::samples;
    static constexpr bool has_packed = channels > 1;
    static constexpr int instructions = has_packed ? 3 : 8;

    Pixel<int, 3> weights;  // In memory order.

    CUIMG_FN Pixel<AsWide<u8>, 1> operator()(Color color) const {
        return {(color[0] * weights[0] + color[1] * weights[1] + color[2] * weights[2] + (1 << 14)) >> 15};
    }

    // Four interleaved pixels. With the weights doubled, each gray lands in the third byte of its sum.
    CUIMG_FN u32 packed(const Pixel<u32, channels>& words) const {
        const u32 doubled[]{0, 2U * weights[0], 2U * weights[1], 2U * weights[2], 0};
        u32 sums[4];
        CUIMG_UNROLL
        for (int pixel = 0; pixel < 4; ++pixel) {
            // A pixel's three bytes lie in two aligned pairs of bytes, with one byte to spare before or
            // after.
            const int first_pair = pixel * channels / 2;
            const u32* weight = doubled + 1 - pixel * channels % 2;
            sums[pixel] = 1U << 15;
            CUIMG_UNROLL
            for (int pair = first_pair; pair < first_pair + 2; ++pair, weight += 2) {
                sums[pixel] =
                    dot_with_byte_pair(weight[0] | weight[1] << 16, words[pair / 2], pair % 2, sums[pixel]);
            }
        }
        return third_bytes(sums[0], sums[1], sums[2], sums[3]);
    }
};

}  // namespace cuimg::kernels
