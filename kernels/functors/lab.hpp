// Between sRGB and CIE L*a*b*. The roots are made of IEEE operations alone, so they have the same bits on
// every processor, which powf and cbrtf would not.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/functors/parts/color.hpp"

namespace cuimg::kernels {

// x^(-1 / N) to about 3%, for a positive normal x. A float's bits are nearly its logarithm.
template <int N>
CUIMG_FN float rough_inverse_root(float x) {
    constexpr auto bias = static_cast<u32>((1 + 1.0 / N) * (127 - 0.05) * 0x1p23);
    constexpr u64 reciprocal = (u64{1} << 32) / N;  // An exact quotient would take a shift more.
    return bit_cast<float>(bias - static_cast<u32>(bit_cast<u32>(x) * reciprocal >> 32));
}

// (1 - e)^(-K / N) for a small e, by the binomial series from term `First` to term `Last`.
template <int K, int N, int Last, int First = 0>
CUIMG_FN float binomial_series(float e, float coefficient = 1) {
    if constexpr (First == Last) {
        return coefficient;
    } else {
        constexpr float ratio = (static_cast<float>(K) / N + First) / (First + 1);
        return multiply_add(binomial_series<K, N, Last, First + 1>(e, coefficient * ratio), e, coefficient);
    }
}

// With y a rough x^(-1/3) and e = 1 - x y^3, the cube root is exactly x y^2 (1 - e)^(-2/3).
template <int Terms>
CUIMG_FN float cube_root(float x) {
    const float y = rough_inverse_root<3>(x);
    const float rough = x * y * y;
    return rough * binomial_series<2, 3, Terms>(multiply_add(-rough, y, 1.0F));
}

// x^1.25, in the same way: with y a rough x^(-1/4), it is x^2 y^3 (1 - e)^(-3/4).
template <int Terms>
CUIMG_FN float to_the_1_25(float x) {
    const float y = rough_inverse_root<4>(x);
    const float rough = x * y * (y * y);
    return x * rough * binomial_series<3, 4, Terms>(multiply_add(-rough, y, 1.0F));
}

// x^2.4, in the same way: with y a rough x^(-1/5), it is (x y)^3 (1 - e)^(-3/5).
CUIMG_FN float to_the_2_4(float x) {
    const float y = rough_inverse_root<5>(x);
    const float xy = x * y;
    const float y_squared = y * y;
    return xy * xy * xy * binomial_series<3, 5, 8>(multiply_add(-xy, y_squared * y_squared, 1.0F));
}

// sRGB's curve for bytes from 11 on, as the polynomial of degree 5 that changes a and b the least: by under
// 0.04.
CUIMG_FN float light_of_byte(float byte) {
    constexpr float unit = 1.0F / 255;
    constexpr float squared = unit * unit;
    float light = 0.0869943908F * squared * squared * unit;
    light = multiply_add(light, byte, -0.305932358F * squared * squared);
    light = multiply_add(light, byte, 0.665131714F * squared * unit);
    light = multiply_add(light, byte, 0.520457439F * squared);
    light = multiply_add(light, byte, 0.0325404588F * unit);
    return multiply_add(light, byte, 0.000927088725F);
}

// A NaN becomes 0.
CUIMG_FN float within_0_and_1(float x) {
    return x > 0 ? lesser(x, 1.0F) : 0;
}

// Below this, CIE's cube root gives way to a straight line.
struct LabCurve {
    static constexpr float knee = 0.008856F;
    static constexpr float slope = 7.787F;
    static constexpr float at_zero = 16.0F / 116;
};

template <class T>
struct LabScale {
    static constexpr int series_terms = is_float<T> ? 8 : 3;
    static constexpr float per_lightness = is_float<T> ? 1 : 2.55F;
    static constexpr float neutral = is_float<T> ? 0 : 128;
};

template <class T, int Channels>
struct ToLab {
    static constexpr int instructions = is_float<T> ? 130 : 80;
    using Color = Pixel<As<float, T>, Channels>;
    using Scale = LabScale<T>;

    ColorRow to_xyz[3];  // From linear light in the pixel's order, to shares of the white's X, Y and Z.

    CUIMG_FN Color operator()(Color color) const {
        const Pixel<float, 3> light{linear(color[0]), linear(color[1]), linear(color[2])};
        const float x = curve(to_xyz[0](light));
        const float y = curve(to_xyz[1](light));
        const float z = curve(to_xyz[2](light));
        const Pixel<float, 3> lab{(y - LabCurve::at_zero) * (116 * Scale::per_lightness),
                                  multiply_add(x - y, 500.0F, Scale::neutral),
                                  multiply_add(y - z, 200.0F, Scale::neutral)};
        return with_alpha<Channels, T>(lab, color);
    }

    CUIMG_FN static float linear(float sample) {
        constexpr float white = full_scale<T>();
        if constexpr (is_float<T>) sample = within_0_and_1(sample);
        const float curved = is_float<T> ? to_the_2_4(multiply_add(sample, 1 / 1.055F, 0.055F / 1.055F))
                                         : light_of_byte(sample);
        return sample > 0.04045F * white ? curved : sample * (1 / (12.92F * white));
    }

    CUIMG_FN static float curve(float share) {
        const float root = cube_root<Scale::series_terms>(share);
        return share > LabCurve::knee ? root : multiply_add(share, LabCurve::slope, LabCurve::at_zero);
    }
};

template <class T, int Channels>
struct FromLab {
    static constexpr int instructions = is_float<T> ? 160 : 125;
    using Color = Pixel<As<float, T>, Channels>;
    using Scale = LabScale<T>;

    ColorRow from_xyz[3];

    CUIMG_FN Color operator()(Color lab) const {
        const float y = multiply_add(lab[0], 1 / (116 * Scale::per_lightness), LabCurve::at_zero);
        const Pixel<float, 3> xyz{share(multiply_add(lab[1] - Scale::neutral, 1.0F / 500, y)), share(y),
                                  share(multiply_add(lab[2] - Scale::neutral, -1.0F / 200, y))};
        const auto channel = [&](int c) {
            return encoded(within_0_and_1(from_xyz[c](xyz))) * full_scale<T>();
        };
        return with_alpha<Channels, T>(Pixel<float, 3>{channel(0), channel(1), channel(2)}, lab);
    }

    CUIMG_FN static float share(float curved) {
        constexpr float knee = LabCurve::knee * LabCurve::slope + LabCurve::at_zero;
        return curved > knee ? curved * curved * curved
                             : (curved - LabCurve::at_zero) * (1 / LabCurve::slope);
    }

    // light^(1 / 2.4) is the cube root to the power of 5/4.
    CUIMG_FN static float encoded(float light) {
        constexpr float knee = 0.0031308F;
        const float root = cube_root<Scale::series_terms>(greater(light, knee));
        return light > knee
                   ? lesser(multiply_add(to_the_1_25<Scale::series_terms>(root), 1.055F, -0.055F), 1.0F)
                   : light * 12.92F;
    }
};

using ToLabFunctors = TypeList<ToLab<u8, 3>, ToLab<u8, 4>, ToLab<f32, 3>, ToLab<f32, 4>>;
using FromLabFunctors = TypeList<FromLab<u8, 3>, FromLab<u8, 4>, FromLab<f32, 3>, FromLab<f32, 4>>;
CUIMG_COMPILE_AHEAD(PointwiseEngine, ToLabFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, FromLabFunctors);

}  // namespace cuimg::kernels
