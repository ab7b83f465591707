// Converts between colour, and luma and chroma. The host scales the weights for the samples' depths, and
// orders them for RGB or BGR, and for U or V first.
#pragma once

#include "kernels/core/signature.hpp"
#include "kernels/engines/shared/run.hpp"
#include "kernels/functors/parts/color.hpp"

namespace cuimg::kernels {

using Byte = As<float, u8>;

// Where the samples of a frame of any layout are. Two columns share their chroma.
struct YuvSamples {
    InputRows first;  // The luma.
    InputRows u;
    InputRows v;
    u8 first_step;  // In bytes, from one sample to the next.
    u8 chroma_step;
    u8 chroma_row_shift;  // 1 if two rows share their chroma.

    // For a frame with a plane of luma, whose chroma may be one plane of pairs.
    template <class T>
    CUIMG_FN static YuvSamples of_planes(const InputRows& luma, const InputRows& pairs) {
        return {luma, pairs, {pairs.data + sizeof(T), pairs.pitch}, sizeof(T), 2 * sizeof(T), 1};
    }
    CUIMG_FN static YuvSamples of_planes(const InputRows& luma, const InputRows& u, const InputRows& v) {
        return {luma, u, v, 1, 1, 1};
    }
    // `first_luma` is 0 for YUYV, and 1 for UYVY.
    CUIMG_FN static YuvSamples of_packed(const InputRows& plane, int first_luma) {
        const auto from = [&](int byte) { return InputRows{plane.data + byte, plane.pitch}; };
        return {from(first_luma), from(1 - first_luma), from(3 - first_luma), 2, 4, 0};
    }
};

// Of 16 bits, only the top ten count.
template <class T>
CUIMG_FN float yuv_level(T sample) {
    return quickly_to_float(static_cast<T>(sample >> (sizeof(T) == 1 ? 0 : 6)));
}

struct FromYuv {
    float luma_weight;
    Pixel<float, 3> u_weights;
    Pixel<float, 3> v_weights;
    Pixel<float, 3> offsets;

    CUIMG_FN FromYuv for_v_first() const { return {luma_weight, v_weights, u_weights, offsets}; }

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

    // One pixel, not yet rounded to a `Color`, of a frame whose samples are `In`. An `Offset` must hold any
    // sample's distance from its plane's start.
    template <class In, class Color, class Offset = u64>
    CUIMG_FN auto pixel_at(const YuvSamples& frame, u32 x, u32 y) const {
        using T = typename Storage<Color>::Sample;
        const auto level = [](const u8* address) { return yuv_level(*reinterpret_cast<const In*>(address)); };
        const auto chroma = [&](const InputRows& plane) {
            return level(plane.template at<Offset>(x / 2, y >> frame.chroma_row_shift, frame.chroma_step));
        };
        return color<Storage<Color>::samples, T>(
            level(frame.first.template at<Offset>(x, y, frame.first_step)),
            tint(chroma(frame.u), chroma(frame.v)));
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
