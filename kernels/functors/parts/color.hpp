// What the functors of colour pixels share.
#pragma once

#include "kernels/core/pixel.hpp"

namespace cuimg::kernels {

// Where red and blue are in a pixel. It swaps them with a mask, as GCC will not vectorise a choice by a bool.
struct ColorOrder {
    u32 blue_first;  // All ones, or 0.

    template <class T>
    CUIMG_FN Pixel<T, 3> reorder(T first, T green, T last) const {
        const u32 change = (bit_cast<u32>(first) ^ bit_cast<u32>(last)) & blue_first;
        return {bit_cast<T>(bit_cast<u32>(first) ^ change), green, bit_cast<T>(bit_cast<u32>(last) ^ change)};
    }
};

// A result of three channels, with the source's alpha if the output has room for it.
template <int Channels, class Out, class Work, class In, int SourceChannels>
CUIMG_FN Pixel<As<Work, Out>, Channels> with_alpha(const Pixel<Work, 3>& result,
                                                   const Pixel<As<Work, In>, SourceChannels>& source) {
    if constexpr (Channels == 3) {
        return {result[0], result[1], result[2]};
    } else if constexpr (SourceChannels == 4) {
        return {result[0], result[1], result[2], source[3].value};
    } else {
        return {result[0], result[1], result[2], Work{is_float<Out> ? 1 : 255}};
    }
}

// The sample that means white, or opaque.
template <class T>
CUIMG_FN constexpr float full_scale() {
    if constexpr (is_float<T>) {
        return 1;
    } else {
        return highest<T>;
    }
}

// Three weights and an offset.
struct ColorRow {
    Pixel<float, 3> weights;
    float offset;

    template <class Color>
    CUIMG_FN float operator()(const Color& color) const {
        return multiply_add(color[0], weights[0],
                            multiply_add(color[1], weights[1], multiply_add(color[2], weights[2], offset)));
    }
};

}  // namespace cuimg::kernels
