// Sobel's derivatives along both axes in one pass, and their magnitude and direction.
#pragma once

#include "kernels/functors/parts/euclidean_length.hpp"
#include "kernels/functors/parts/separable.hpp"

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

// What a Gradient makes of dx and dy.
struct GradientOutput {
    struct Both;
    struct L1;
    struct L2;
    struct ShortL2;  // For lengths below 2048, where a float root rounds to the same integer as the exact
                     // one.
    struct Direction;
};

// See FilterTraits::code_factor. A root and an angle take many instructions.
template <class Output>
inline constexpr float gradient_code_factor =
    is_same<Output, GradientOutput::L2> || is_same<Output, GradientOutput::ShortL2> ? 1.6F : 1;
template <>
inline constexpr float gradient_code_factor<GradientOutput::Direction> = 3.5F;

// Both derivatives in one pass. Each is `Difference` along its axis, and `Smoothing` along the other.
template <class Output, class Difference, class Smoothing, class Last>
struct Gradient : FilterTraits<typename Difference::Value, Difference::size> {
    static constexpr int outputs = is_same<Output, GradientOutput::Both> ? 2 : 1;
    static constexpr bool is_short = Difference::size == 3 && !is_same<Output, GradientOutput::L2> &&
                                     !is_same<Output, GradientOutput::Direction>;
    static constexpr bool finishes_pairs =
        Last::takes_pairs && (is_same<Output, GradientOutput::Both> || is_same<Output, GradientOutput::L1>);
    static constexpr float code_factor = gradient_code_factor<Output>;
    static constexpr bool is_preset = Difference::is_preset;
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
        if constexpr (is_same<Output, GradientOutput::Both>) {
            return last(output == 0 ? dx : dy);
        } else if constexpr (is_same<Output, GradientOutput::L1>) {
            return last(absolute(dx) + absolute(dy));
        } else if constexpr (is_same<Output, GradientOutput::Direction>) {
            return last(direction_of(static_cast<float>(dx), static_cast<float>(dy)));
        } else if constexpr (is_same<Output, GradientOutput::ShortL2> || is_same<V, float>) {
            return last(sqrtf(static_cast<float>(dx * dx + dy * dy)));
        } else {
            return last.length_of(dx, dy);
        }
    }
};

template <class Output>
struct Gradients {
    // The 3x3 Sobel, without a multiplier.
    using Preset = Gradient<Output, CentralDifference, Binomial3, Unmultiplied<s16>>;

    using Last = Conditional<is_same<Output, GradientOutput::L2>, MultipliedLength, Multiplied>;

    template <class Value, int Size>
    using Of = Gradient<Output, Weights<Value, Size>, Weights<Value, Size>, Last>;

    template <class In>
    using General = Of<Wide<In>, any_size>;

    template <class... Outs>
    using TunedForBytes = Tuned<Join<From<u8, Of<int, 3>, Outs...>, From<u8, Of<int, 5>, Outs...>>>;

    using TunedToFloat =
        Tuned<Join<From<u16, AtSize<3, General<u16>>, f32>, From<f32, AtSize<3, General<f32>>, f32>>>;
};

using BothAxes = Gradients<GradientOutput::Both>;
using BothAxesFilters = Join<Tuned<From<u8, BothAxes::Preset, s16>, 1>, BothAxes::TunedForBytes<s16, f32>,
                             BothAxes::TunedToFloat, ToTypes<BothAxes::General, s16, f32>>;
CUIMG_COMPILE_AHEAD(FilterEngines, BothAxesFilters);

using L1 = Gradients<GradientOutput::L1>;
using L1Filters = Join<Tuned<From<u8, L1::Preset, u8>, 1, 3>, Tuned<From<u8, L1::Preset, s16>, 1>,
                       L1::TunedForBytes<u8, s16, f32>, TunedWide<3, L1::General>, ToAnyType<L1::General>>;
CUIMG_COMPILE_AHEAD(FilterEngines, L1Filters);

using L2 = Gradients<GradientOutput::L2>;
using L2Filters = Join<Tuned<From<u8, Gradients<GradientOutput::ShortL2>::Preset, u8, s16, f32>, 1>,
                       L2::TunedForBytes<u8, s16, f32>, TunedWide<3, L2::General>, ToAnyType<L2::General>>;
CUIMG_COMPILE_AHEAD(FilterEngines, L2Filters);

using Direction = Gradients<GradientOutput::Direction>;
using DirectionFilters =
    Join<Direction::TunedForBytes<f32>, Direction::TunedToFloat, ToTypes<Direction::General, f32>>;
CUIMG_COMPILE_AHEAD(FilterEngines, DirectionFilters);

}  // namespace cuimg::kernels
