#pragma once

#include "kernels/core/approximate.hpp"
#include "kernels/core/pixel.hpp"
#include "kernels/core/registry.hpp"
#include "kernels/core/sample.hpp"
#include "kernels/functors/parts/color.hpp"

namespace cuimg::kernels {

// Hue in sixths of a turn, times the chroma: from -chroma to 5 * chroma.
template <class T>
CUIMG_FN T hue_numerator(const Pixel<T, 3>& rgb, T value, T chroma) {
    const T if_red = rgb[1] - rgb[2];
    const T if_green = rgb[2] - rgb[0] + 2 * chroma;
    const T if_blue = rgb[0] - rgb[1] + 4 * chroma;
    const T if_not_red = value == rgb[1] ? if_green : if_blue;
    return value == rgb[0] ? if_red : if_not_red;
}

// round(dividend / divisor) for a divisor of 1 to 255, and an arbitrary value for 0. OpenCV looks this up in
// tables. None of their entries is close enough to a tie for the error of a fast reciprocal to matter.
CUIMG_FN int rounded_quotient(float dividend, int divisor) {
    const float sum = dividend * approximate_reciprocal(static_cast<float>(divisor)) + integers_only<float>;
    return bit_cast<int>(sum) - bit_cast<int>(float{integers_only<float>});
}

template <class In, int InChannels, class Out, int OutChannels>
struct ToHsv {
    static constexpr int instructions = 35;

    ColorOrder order;
    int turn;  // Steps of hue in a full turn.

    CUIMG_FN Pixel<AsWide<Out>, OutChannels> operator()(Pixel<AsWide<In>, InChannels> color) const {
        const auto rgb = order.reorder<Wide<In>>(color[0], color[1], color[2]);
        const auto value = greater(greater(rgb[0], rgb[1]), rgb[2]);
        const auto chroma = value - lesser(lesser(rgb[0], rgb[1]), rgb[2]);
        return with_alpha<OutChannels, Out>(hsv(hue_numerator(rgb, value, chroma), chroma, value), color);
    }

    // In 12-bit fixed point, as OpenCV does it. Where a divisor is 0, so is the factor in front of it.
    CUIMG_FN Pixel<int, 3> hsv(int numerator, int chroma, int value) const {
        const int hue =
            (numerator * rounded_quotient(static_cast<float>(turn) * (4096.0F / 6), chroma) + 2048) >> 12;
        const int saturation = (chroma * rounded_quotient(255 * 4096.0F, value) + 2048) >> 12;
        // Wraps a negative hue: as an unsigned number it is huge, so the lesser of the two is the hue plus a
        // full turn.
        return {static_cast<int>(lesser<u32>(hue, hue + turn)), saturation, value};
    }

    CUIMG_FN Pixel<float, 3> hsv(float numerator, float chroma, float value) const {
        const float hue = chroma == 0 ? 0 : numerator / chroma * 60;
        const float positive = hue < 0 ? hue + 360 : hue;
        // A hue just below 0 has rounded to a full turn.
        return {positive >= 360 ? 0 : positive, value == 0 ? 0 : chroma / value, value};
    }
};

// For each of red, green and blue, how far below V it lies at this hue: 0 means V, and `sixth` means the
// smallest channel. `sixth` is the number of hue steps in 60 degrees.
template <class T>
CUIMG_FN Pixel<T, 3> hue_falloff(T hue, T sixth) {
    const auto ramp = [&](T x) { return greater<T>(lesser(x, sixth), 0); };
    return {ramp(2 * sixth - absolute(hue - 3 * sixth)), ramp(absolute(hue - 2 * sixth) - sixth),
            ramp(absolute(hue - 4 * sixth) - sixth)};
}

// Division by a constant as one multiplication. It is exact while dividend * divisor < 2^(32 + Shift).
template <int Shift>
struct Divisor {
    u32 reciprocal;

    CUIMG_FN static Divisor of(int divisor) {
        return {static_cast<u32>(divide_rounding_up<u64>(1ULL << (32 + Shift), divisor))};
    }
    CUIMG_FN int divide(int dividend) const {
        return static_cast<int>(static_cast<u64>(static_cast<u32>(dividend)) * reciprocal >> (32 + Shift));
    }
};

template <class In, int InChannels, class Out, int OutChannels>
struct FromHsv {
    static constexpr int instructions = 35;

    ColorOrder order;
    int turn;  // Steps of hue in a full turn.
    Divisor<0> by_turn;
    Divisor<12> by_255_turns;

    CUIMG_FN Pixel<AsWide<Out>, OutChannels> operator()(Pixel<AsWide<In>, InChannels> hsv) const {
        const auto color = rgb(hsv[0].value, hsv[1].value, hsv[2].value);
        return with_alpha<OutChannels, Out>(order.reorder(color[0], color[1], color[2]), hsv);
    }

    CUIMG_FN Pixel<int, 3> rgb(int hue, int saturation, int value) const {
        if constexpr (!is_unsigned<In>) hue += 256 * turn;
        const Pixel<int, 3> falloff = hue_falloff(6 * (hue - by_turn.divide(hue) * turn), turn);
        const int top = is_same<In, u8> ? value : narrow<u8>(value);
        const int span = top * (is_same<In, u8> ? saturation : narrow<u8>(saturation));
        const int top_and_a_half = (2 * top + 1) * (255 * turn / 2);
        const auto channel = [&](int c) { return by_255_turns.divide(top_and_a_half - span * falloff[c]); };
        return {channel(0), channel(1), channel(2)};
    }

    CUIMG_FN Pixel<float, 3> rgb(float hue, float saturation, float value) const {
        const float sixths = hue / 60;
        const Pixel<float, 3> falloff = hue_falloff(sixths - 6 * round_down(sixths / 6), 1.0F);
        const auto channel = [&](int c) { return value * (1 - saturation * falloff[c]); };
        return {channel(0), channel(1), channel(2)};
    }
};

template <class In, class Out>
using ToHsvOf = TypeList<ToHsv<In, 3, Out, 3>, ToHsv<In, 4, Out, 4>, ToHsv<In, 4, Out, 3>>;
using ToHsvFunctors = Join<ToHsvOf<u8, u8>, ToHsvOf<u8, u16>, ToHsvOf<u8, s16>, ToHsvOf<f32, f32>>;

template <class In, class Out>
using FromHsvOf = TypeList<FromHsv<In, 3, Out, 3>, FromHsv<In, 4, Out, 4>, FromHsv<In, 3, Out, 4>>;
using FromHsvFunctors = Join<FromHsvOf<u8, u8>, FromHsvOf<u16, u8>, FromHsvOf<s16, u8>, FromHsvOf<f32, f32>>;

CUIMG_COMPILE_AHEAD(PointwiseEngine, ToHsvFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, FromHsvFunctors);

}  // namespace cuimg::kernels
