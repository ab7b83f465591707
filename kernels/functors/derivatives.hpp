// Sobel's gradients and the Laplacian.
#pragma once

#include "kernels/functors/convolution.hpp"

namespace cuimg::kernels {

// Degrees from the x axis towards the y axis, in [0, 360). Unlike atan2f it has the same bits everywhere.
CUIMG_FN float direction_of(float x, float y) {
    const float longer = greater(absolute(x), absolute(y));
    const float slope = lesser(absolute(y), absolute(x)) / (longer == 0 ? 1 : longer);
    // A minimax fit of atan(t) / t in t^2 on [0, 1], in degrees.
    constexpr float coefficients[] = {-0.232309122F, 1.25265362F, -3.2035382F,  5.52457068F,
                                      -7.96905722F,  11.4285402F, -19.0966035F, 57.2957414F};
    float sum = 0;
    for (const float coefficient : coefficients) sum = multiply_add(sum, slope * slope, coefficient);
    float angle = sum * slope;
    if (absolute(y) > absolute(x)) angle = 90 - angle;
    if (x < 0) angle = 180 - angle;
    if (y < 0) angle = 360 - angle;
    return angle >= 360 ? 0 : angle;
}

enum class Measure {
    both,
    l1,
    l2,
    short_l2,  // For lengths below 2048, where a float root rounds to the same integer as the exact one.
    direction,
};

template <Measure What, class Difference, class Smoothing, class Last>
struct Gradient : Filter<typename Difference::Value, Difference::size> {
    static constexpr int outputs = What == Measure::both ? 2 : 1;
    static constexpr bool is_light =
        Difference::size == 3 && What != Measure::l2 && What != Measure::direction;
    static constexpr bool finishes_pairs =
        Last::takes_pairs && (What == Measure::both || What == Measure::l1);
    Difference difference;
    Smoothing smoothing;
    Last last;

    template <class Tap>
    CUIMG_FN auto across(const Tap& tap) const {
        return two(difference.apply(tap), smoothing.apply(tap));
    }

    template <class Row>
    CUIMG_FN auto down(const Row& row) const {
        return two(smoothing.apply(taps_like<Row>([&](int y) { return row(y).first; })),
                   difference.apply(taps_like<Row>([&](int y) { return row(y).second; })));
    }

    template <class V>
    CUIMG_FN auto finish(Two<V> gradient, int output) const {
        const V dx = gradient.first;
        const V dy = gradient.second;
        if constexpr (What == Measure::both) {
            return last(output == 0 ? dx : dy);
        } else if constexpr (What == Measure::l1) {
            return last(absolute(dx) + absolute(dy));
        } else if constexpr (What == Measure::direction) {
            return last(direction_of(static_cast<float>(dx), static_cast<float>(dy)));
        } else if constexpr (What == Measure::short_l2 || is_same<V, float>) {
            return last(sqrtf(static_cast<float>(dx * dx + dy * dy)));
        } else {
            return last(::sqrt(static_cast<double>(s64{dx} * dx + s64{dy} * dy)));
        }
    }
};

template <Measure What, class Value, int Size>
using GradientOf = Gradient<What, Taps<Value, Size>, Taps<Value, Size>, Multiplied>;

template <Measure What>
struct AnyGradient {
    template <class In>
    using From = GradientOf<What, Wide<In>, any_size>;
};

template <Measure What>
using Magnitudes = ToAnyType<AnyGradient<What>::template From>;
using BothAxes = ToTypes<AnyGradient<Measure::both>::From, s16, f32>;
using Directions = ToTypes<AnyGradient<Measure::direction>::From, f32>;

template <Measure What, int Size>
using TunedMagnitudes = FromBytes<GradientOf<What, int, Size>, u8, s16, f32>;
template <int Size>
using TunedBothAxes = FromBytes<GradientOf<Measure::both, int, Size>, s16, f32>;
template <int Size>
using TunedDirections = FromBytes<GradientOf<Measure::direction, int, Size>, f32>;

template <Measure What>
using WideMagnitudes = WideToSameType<3, AnyGradient<What>::template From>;
template <Measure What>
using WideGradients = WideToFloat<3, AnyGradient<What>::template From>;

// The plain 3x3 Sobel is so common that it gets its weights at compile time.
using Central = FixedTaps<-1, 0, 1>;
template <class Horizontal, class Vertical>
using PlainSobel = TypeList<Typed<u8, u8, Separable<Horizontal, Vertical, Unmultiplied<u8>>>,
                            Typed<u8, s16, Separable<Horizontal, Vertical, Unmultiplied<s16>>>>;
using PlainSobelX = PlainSobel<Central, Binomial3>;
using PlainSobelY = PlainSobel<Binomial3, Central>;
template <Measure What, class... Outs>
using PlainGradients = FromBytes<Gradient<What, Central, Binomial3, Unmultiplied<s16>>, Outs...>;
using PlainL1 = PlainGradients<Measure::l1, u8, s16>;
using PlainL2 = PlainGradients<Measure::short_l2, u8, s16, f32>;
using PlainBothAxes = PlainGradients<Measure::both, s16>;

template <int Neighbors, class Value, class Last>
struct Laplacian : Filter<Value, 3> {
    static constexpr bool finishes_pairs = Last::takes_pairs;
    Last last;

    // The centre, and the sum of its neighbours.
    template <class Tap>
    CUIMG_FN auto across(const Tap& tap) const {
        return two(tap(1), sum_of(tap(0), tap(2)));
    }

    template <class Row>
    CUIMG_FN auto down(const Row& row) const {
        auto sum = sum_of(row(1).second, sum_of(row(0).first, row(2).first));
        if constexpr (Neighbors == 8) sum = sum_of(row(2).second, sum_of(row(0).second, sum));
        return multiply_add(Value{-Neighbors}, row(1).first, sum);
    }

    template <class Sum>
    CUIMG_FN auto finish(Sum sum, int /*output*/) const {
        return last(sum);
    }

    template <class V>
    CUIMG_FN static V sum_of(const V& a, const V& b) {
        return multiply_add(Value{1}, a, b);
    }
};

template <int Neighbors>
struct AnyLaplacian {
    template <class In>
    using From = Laplacian<Neighbors, Wide<In>, Multiplied>;
};

template <int Neighbors>
using Laplacians = ToAnyType<AnyLaplacian<Neighbors>::template From>;
template <int Neighbors>
using TunedLaplacians = Join<FromBytes<Laplacian<Neighbors, int, Multiplied>, u8, s16, f32>,
                             WideToSameType<3, AnyLaplacian<Neighbors>::template From>>;
template <int Neighbors>
using PlainLaplacians = TypeList<Typed<u8, u8, Laplacian<Neighbors, int, Unmultiplied<u8>>>,
                                 Typed<u8, s16, Laplacian<Neighbors, int, Unmultiplied<s16>>>>;

}  // namespace cuimg::kernels
