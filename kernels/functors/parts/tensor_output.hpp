// Where an image goes in a tensor, and what becomes of its samples.
#pragma once

#include "kernels/functors/parts/bt601.hpp"
#include "kernels/functors/parts/moves.hpp"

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

// The move from an item of a tensor to its content. Its constant is not used: see TensorOutput::padding.
CUIMG_FN PaddingMove placing_move(int content_width, int content_height, int width, int height,
                                  Placing placing) {
    return {{-content_start(content_width, width, placing), -content_start(content_height, height, placing)},
            {content_width, content_height, BorderRule::constant, {}}};
}

// Each triple is in the order red, green, blue. A gray tensor uses only the first of each. The padding and
// the multipliers are for the items' sample type.
struct TensorOutput {
    int colors;        // 1 or 3.
    int sample_bytes;  // It tells u8, f16 and f32 apart.
    u32 pixel_bytes;   // In a plane.
    // Where each colour starts in the item's image, of which planes are one below the other.
    Pixel<int, 3> first_rows;
    Pixel<int, 3> first_bytes;
    Pixel<float, 3> padding;
    Pixel<float, 3> multipliers;
    Pixel<float, 3> offsets;

    template <class Visit>
    CUIMG_FN void with_sample(const Visit& visit) const {
        if (sample_bytes == sizeof(f32)) return visit(f32{});
        if (sample_bytes == sizeof(f16)) return visit(f16{});
        visit(u8{});
    }

    CUIMG_FN u8* address(const OutputRows& image, int color, PixelPlace place) const {
        return image.row(static_cast<u32>(first_rows[color] + place.y)) +
               (place.x * pixel_bytes + first_bytes[color]);
    }

    // From gray, three colours, or those and a fourth channel.
    template <class T, int Channels>
    CUIMG_FN Pixel<float, 3> colors_of(const Pixel<T, Channels>& pixel, bool blue_first) const {
        const T first = pixel[0];
        const T last = pixel[Channels == 1 ? 0 : 2];
        const Pixel<T, 3> rgb{blue_first ? last : first, pixel[Channels == 1 ? 0 : 1],
                              blue_first ? first : last};
        return {colors == 1 ? gray(rgb) : quickly_to_float(rgb[0]), quickly_to_float(rgb[1]),
                quickly_to_float(rgb[2])};
    }

    template <class Out>
    CUIMG_FN Out normalised(int color, float value) const {
        return narrow<Out>(multiply_add(value, multipliers[color], offsets[color]));
    }

private:
    // In this form a gray pixel stays exactly as it is.
    template <class T>
    CUIMG_FN static float gray(const Pixel<T, 3>& color) {
        if constexpr (is_same<T, u8>) {
            return quickly_to_float(
                static_cast<u8>(FixedPointGray<Pixel<u8, 3>>{bt601_fixed_point()}(color)[0].value));
        } else {
            const float green = quickly_to_float(color[1]);
            return multiply_add(quickly_to_float(color[0]) - green, 0.299F,
                                multiply_add(quickly_to_float(color[2]) - green, 0.114F, green));
        }
    }
};

// The settings of a pipeline's last step, which places its input in a tensor.
struct TensorSink : PaddingMove {
    TensorOutput tensor;
    bool blue_first;  // In the input.
};

}  // namespace cuimg::kernels
