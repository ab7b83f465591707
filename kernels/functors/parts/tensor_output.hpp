// What the samplers for a batch share.
#pragma once

#include "kernels/functors/parts/yuv.hpp"

namespace cuimg::kernels {

// Where an item goes once it is resized.
enum class Placing : u8 { centre, top_left };

// Where content of this length starts along one side of a tensor.
CUIMG_FN int content_start(int content, int side, Placing placing) {
    if (placing == Placing::top_left) return 0;
    if (content <= side) return (side - content) / 2;
    // torchvision rounds half of the excess to even: of 3 spare pixels it cuts off 2 first, and of 5 also 2.
    const int excess = content - side;
    return -(excess / 2 + (excess % 4 == 3 ? 1 : 0));
}

// Each triple is in the order red, green, blue. A gray tensor uses only the first of each. The padding and
// the multipliers are for the items' sample type.
struct TensorOutput {
    Pixel<u8*, 3> first_samples;
    int width;
    int height;
    u64 item_bytes;
    u64 row_bytes;
    u32 pixel_bytes;
    Pixel<float, 3> padding;
    Pixel<float, 3> multipliers;
    Pixel<float, 3> offsets;
    Placing placing;

    template <class Out>
    CUIMG_FN void store(int color, u64 offset, float value) const {
        *reinterpret_cast<Out*>(first_samples[color] + offset) =
            narrow<Out>(multiply_add(value, multipliers[color], offsets[color]));
    }
};

inline constexpr int yuv_encodings = 6;

// `pair` points at U and V.
CUIMG_FN Pixel<u8, 3> decoded(const FromYuv& yuv, u8 luma, const u8* pair) {
    const auto color =
        yuv.color<3>(quickly_to_float(luma), yuv.tint(quickly_to_float(pair[0]), quickly_to_float(pair[1])));
    return {narrow<u8>(color[0].value), narrow<u8>(color[1].value), narrow<u8>(color[2].value)};
}

}  // namespace cuimg::kernels
