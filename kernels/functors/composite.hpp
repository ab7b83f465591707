#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/functors/parts/color.hpp"

namespace cuimg::kernels {

template <class T, int Channels>
struct Composite {
    static constexpr int instructions = 7 * Channels + 3;
    using Color = Pixel<As<float, T>, Channels>;

    // A byte's exact result is at least 1/510 from a tie, so float rounds it right.
    CUIMG_FN Color operator()(Color top, Color bottom, Pixel<As<float, T>, 1> alpha) const {
        const float share = alpha[0] * (1 / full_scale<T>());
        Color result;
        for (int c = 0; c < Channels; ++c) result[c] = multiply_add(top[c], share, bottom[c] * (1 - share));
        return result;
    }
};

template <class T>
struct Over {
    static constexpr int instructions = 45;
    using Color = Pixel<As<float, T>, 4>;

    CUIMG_FN Color operator()(Color top, Color bottom) const {
        const float of_bottom = bottom[3] * ((full_scale<T>() - top[3]) * (1 / full_scale<T>()));
        const float alpha = top[3] + of_bottom;
        const float divisor = alpha == 0 ? 1 : alpha;
        const float top_share = top[3] / divisor;
        const float bottom_share = alpha == 0 ? 0 : 1 - top_share;
        const auto channel = [&](int c) { return multiply_add(top[c], top_share, bottom[c] * bottom_share); };
        return {channel(0), channel(1), channel(2), alpha};
    }
};

template <class T>
struct Premultiply {
    static constexpr int instructions = 20;
    using Color = Pixel<As<Wide<T>, T>, 4>;

    CUIMG_FN Color operator()(Color color) const {
        const auto channel = [&](int c) -> Wide<T> {
            if constexpr (is_float<T>) {
                return color[c] * color[3];
            } else {
                constexpr u32 opaque = highest<T>;
                return (static_cast<u32>(color[c]) * static_cast<u32>(color[3]) + opaque / 2) / opaque;
            }
        };
        return {channel(0), channel(1), channel(2), color[3].value};
    }
};

template <class T>
struct Unpremultiply {
    static constexpr int instructions = 45;
    using Color = Pixel<As<Wide<T>, T>, 4>;

    bool rounds_down;  // As Pillow does. Otherwise an integer is rounded half up.

    CUIMG_FN Color operator()(Color color) const {
        const auto channel = [&](int c) -> Wide<T> {
            if constexpr (is_float<T>) {
                return color[c] / (color[3] == 0 ? 1 : color[3].value);
            } else {
                constexpr u32 opaque = highest<T>;
                const u32 alpha = color[3] == 0 ? opaque : static_cast<u32>(color[3]);
                return (lesser(static_cast<u32>(color[c]), alpha) * opaque + (rounds_down ? 0 : alpha / 2)) /
                       alpha;
            }
        };
        return {channel(0), channel(1), channel(2), color[3].value};
    }
};

template <class T>
using CompositesOf = TypeList<Composite<T, 1>, Composite<T, 3>, Composite<T, 4>>;
using CompositeFunctors = JoinEach<CompositesOf, TypeList<u8, u16, f32>>;
using OverFunctors = ForEach<Over, TypeList<u8, u16, f32>>;
using PremultiplyFunctors = ForEach<Premultiply, TypeList<u8, u16, f32>>;
using UnpremultiplyFunctors = ForEach<Unpremultiply, TypeList<u8, u16, f32>>;
CUIMG_COMPILE_AHEAD(PointwiseEngine, PremultiplyFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, UnpremultiplyFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, CompositeFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, OverFunctors);

}  // namespace cuimg::kernels
