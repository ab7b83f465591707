// A filter that is not separable.
#pragma once

#include "kernels/functors/parts/filter.hpp"

namespace cuimg::kernels {

// The most weights on a side of a filter that is not separable.
inline constexpr int max_matrix_side = 15;

// A weight for each pixel of the window.
template <int Size>
struct Matrix : FilterTraits<float, Size> {
    static constexpr bool reduces_rows = false;
    static constexpr bool is_short = Size == 3;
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
        if constexpr (Size != any_size || known_taps<Row> != any_size) {
            return weighted_sum < Size == any_size ? known_taps<decltype(row(0))> : Size > (row);
        } else {
            // A loop over a few taps would spend a quarter of its time on counting them. The weights past
            // the window's width are 0, so a narrow window can take a fixed number.
            constexpr int few_taps = 7;
            return width <= few_taps ? weighted_sum<few_taps>(row) : weighted_sum<any_size>(row);
        }
    }

    // The general filter skips a weight of 0, which would turn an infinite sample into NaN.
    template <int Columns, class Row>
    CUIMG_FN auto weighted_sum(const Row& row) const {
        decltype(row(0)(0)) sum{};
        for_each_tap<Size == any_size ? known_taps<Row> : Size>(0, height, [&](int y) {
            auto tap = row(y);
            for_each_tap<Columns>(0, width, [&](int x) {
                if (Size != any_size || weights[y][x] != 0) sum = multiply_add(weights[y][x], tap(x), sum);
            });
        });
        return sum;
    }

    CUIMG_FN float finish(float sum, int /*output*/) const { return sum; }
};

template <class In>
using AnyMatrix = Matrix<any_size>;
using MatrixFilters =
    Join<Tuned<From<u8, Matrix<3>, u8>, 1, 3>, Tuned<From<u8, Matrix<3>, s16, f32>>, TunedWide<3, AnyMatrix>,
         Tuned<From<u8, Matrix<5>, u8>, 1>, Tuned<From<u8, Matrix<5>, s16, f32>>, TunedWide<5, AnyMatrix>,  //
         Tuned<From<u8, Matrix<7>, u8>, 1>, TunedWide<7, AnyMatrix>, ToAnyType<AnyMatrix>>;
CUIMG_COMPILE_AHEAD(FilterEngines, MatrixFilters);

}  // namespace cuimg::kernels
