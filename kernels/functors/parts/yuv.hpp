// Converts between 8-bit colour and 8-bit luma and chroma. The host orders the weights for RGB or BGR.
#pragma once

#include "kernels/core/pixel.hpp"

namespace cuimg::kernels {

using Byte = As<float, u8>;

struct FromYuv {
    float luma_weight;
    Pixel<float, 3> u_weights;
    Pixel<float, 3> v_weights;
    Pixel<float, 3> offsets;

    // What chroma adds to each channel. Four pixels share it.
    CUIMG_FN Pixel<float, 3> tint(float u, float v) const {
        const auto channel = [&](int c) {
            return multiply_add(u, u_weights[c], multiply_add(v, v_weights[c], offsets[c]));
        };
        return {channel(0), channel(1), channel(2)};
    }

    template <int Channels>
    CUIMG_FN Pixel<Byte, Channels> color(float luma, const Pixel<float, 3>& tint) const {
        Pixel<Byte, Channels> result;
        for (int c = 0; c < Channels; ++c) result[c] = c < 3 ? multiply_add(luma, luma_weight, tint[c]) : 255;
        return result;
    }
};

struct ToYuv {
    struct Row {
        Pixel<float, 3> weights;
        float offset;

        template <class Color>
        CUIMG_FN float operator()(const Color& color) const {
            return multiply_add(
                color[0], weights[0],
                multiply_add(color[1], weights[1], multiply_add(color[2], weights[2], offset)));
        }
    };
    Row y;
    Row u;  // u and v are applied to the sum of a 2x2 block.
    Row v;

    template <class Color>
    CUIMG_FN Pixel<Byte, 2> chroma(const Color& a, const Color& b, const Color& c, const Color& d) const {
        const auto channel = [&](int i) { return a[i] + b[i] + c[i] + d[i]; };
        const Pixel<float, 3> sum{channel(0), channel(1), channel(2)};
        return {u(sum), v(sum)};
    }
};

}  // namespace cuimg::kernels
