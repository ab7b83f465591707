// Weighted sums: blurs, single derivatives, and the caller's own filters.
#pragma once

#include "kernels/functors/filter.hpp"

namespace cuimg::kernels {

template <class Horizontal, class Vertical, class Last>
struct Separable : Filter<typename Horizontal::Value, Horizontal::size> {
    static constexpr bool finishes_pairs = Last::takes_pairs;
    static constexpr bool is_light = Horizontal::size < 7;
    Horizontal horizontal;
    Vertical vertical;
    Last last;

    template <class Tap>
    CUIMG_FN auto across(const Tap& tap) const {
        return horizontal.apply(tap);
    }
    template <class Row>
    CUIMG_FN auto down(const Row& row) const {
        return vertical.apply(row);
    }
    template <class Sum>
    CUIMG_FN auto finish(Sum sum, int /*output*/) const {
        return last(sum);
    }
};

template <class Value, int Size>
using SeparableOf = Separable<Taps<Value, Size>, Taps<Value, Size>, Multiplied>;

// Integer weights keep integer samples exact. Those of a fixed size must keep a sum of bytes within +-32767.
template <class In>
using WholeSeparable = SeparableOf<Conditional<is_float<In>, float, int>, any_size>;
using WholeSeparables = ToAnyType<WholeSeparable>;
template <int Size>
using TunedWholeSeparables =
    Join<FromBytes<SeparableOf<int, Size>, u8, s16, f32>, WideToSameType<Size, WholeSeparable>,
         TypeList<Typed<u16, f32, AtSize<Size, WholeSeparable<u16>>>>>;

template <class In>
using RealSeparable = SeparableOf<float, any_size>;
using RealSeparables = ToAnyType<RealSeparable>;
using Blurs = ToSameType<RealSeparable>;
template <int Size>
using TunedRealSeparables =
    Join<FromBytes<SeparableOf<float, Size>, u8, s16, f32>, WideToSameType<Size, RealSeparable>>;

using TunedBlur7 = FromBytes<SeparableOf<float, 7>, u8>;

using Binomial3 = FixedTaps<1, 2, 1>;
using Binomial5 = FixedTaps<1, 4, 6, 4, 1>;
using TunedGaussian3 = FromBytes<Separable<Binomial3, Binomial3, Averaged<4>>, u8>;
using TunedGaussian5 = FromBytes<Separable<Binomial5, Binomial5, Averaged<8>>, u8>;

// The most weights on a side of a filter that is not separable.
inline constexpr int max_matrix_side = 15;

template <int Size>
struct Matrix : Filter<float, Size> {
    static constexpr bool reduces_rows = false;
    static constexpr bool is_light = Size < 5;
    static constexpr int side = Size == any_size ? max_matrix_side : Size;
    float weights[side][side];
    int width;
    int height;

    template <class Tap>
    CUIMG_FN Tap across(const Tap& tap) const {
        return tap;
    }

    template <class Row>
    CUIMG_FN auto down(const Row& row) const {
        decltype(row(0)(0)) sum{};
        for_each_tap<Size == any_size ? known_taps<Row> : Size>(0, height, [&](int y) {
            auto tap = row(y);
            for_each_tap<Size == any_size ? known_taps<decltype(tap)> : Size>(0, width, [&](int x) {
                if (Size != any_size || weights[y][x] != 0) sum = multiply_add(weights[y][x], tap(x), sum);
            });
        });
        return sum;
    }

    CUIMG_FN float finish(float sum, int /*output*/) const { return sum; }
};

template <class In>
using AnyMatrix = Matrix<any_size>;
using Matrices = ToAnyType<AnyMatrix>;
template <int Size>
using TunedMatrices = Join<FromBytes<Matrix<Size>, u8, s16, f32>, WideToSameType<Size, AnyMatrix>>;

}  // namespace cuimg::kernels
