// Converts between colour, and luma and chroma. The host scales the weights for the samples' depths, and
// orders them for RGB or BGR, and for U or V first.
#pragma once

#include "kernels/functors/parts/color.hpp"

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

    template <int Channels, class T = u8>
    CUIMG_FN Pixel<As<float, T>, Channels> color(float luma, const Pixel<float, 3>& tint) const {
        Pixel<As<float, T>, Channels> result;
        for (int c = 0; c < Channels; ++c)
            result[c] = c < 3 ? multiply_add(luma, luma_weight, tint[c]) : full_scale<T>();
        return result;
    }

    // Two pixels that share their chroma, one after the other.
    template <int Channels, class T>
    CUIMG_FN Pixel<As<float, T>, 2 * Channels> pair(float first_luma, float second_luma, float u,
                                                    float v) const {
        const Pixel<float, 3> shared = tint(u, v);
        const Pixel<As<float, T>, Channels> colors[]{color<Channels, T>(first_luma, shared),
                                                     color<Channels, T>(second_luma, shared)};
        Pixel<As<float, T>, 2 * Channels> both;
        for (int i = 0; i < 2 * Channels; ++i) both[i] = colors[i / Channels][i % Channels];
        return both;
    }
};

struct ToYuv {
    ColorRow y;
    ColorRow u;  // u and v are applied to the sum of a 2x2 block.
    ColorRow v;

    template <class Color>
    CUIMG_FN Pixel<Byte, 2> chroma(const Color& a, const Color& b, const Color& c, const Color& d) const {
        const auto channel = [&](int i) { return a[i] + b[i] + c[i] + d[i]; };
        const Pixel<float, 3> sum{channel(0), channel(1), channel(2)};
        return {u(sum), v(sum)};
    }
};

}  // namespace cuimg::kernels
