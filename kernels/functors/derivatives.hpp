// Sobel's derivative along one axis, and the Laplacian.
#pragma once

#include "kernels/functors/parts/separable.hpp"

namespace cuimg::kernels {

// The derivative along one axis. Sums of bytes over 7x7 do not fit in an IntPair.
template <class Horizontal, class Vertical>
using AxisFilters =
    Join<Tuned<From<u8, Separable<Horizontal, Vertical, Unmultiplied<u8>>, u8>, 1, 3>,
         Tuned<From<u8, Separable<Horizontal, Vertical, Unmultiplied<s16>>, s16>, 1>,
         Tuned<Join<From<u8, SeparableOf<int, 3>, s16, f32>, From<u8, SeparableOf<int, 5>, s16>>, 1>,
         Tuned<Join<From<u8, SeparableOf<int, 3>, u8>, From<u8, SeparableOf<int, 5>, u8, f32>>>,
         Tuned<From<u8, AtSize<7, WholeSeparable<u8>>, s16, f32>>, TunedWide<3, WholeSeparable, 1>,
         TunedWide<5, WholeSeparable>, Tuned<From<u16, AtSize<3, WholeSeparable<u16>>, f32>>,
         Tuned<From<u16, AtSize<5, WholeSeparable<u16>>, f32>>, ToAnyType<WholeSeparable>>;
using SobelXFilters = AxisFilters<CentralDifference, Binomial3>;
using SobelYFilters = AxisFilters<Binomial3, CentralDifference>;
CUIMG_COMPILE_AHEAD(FilterEngines, SobelXFilters);
CUIMG_COMPILE_AHEAD(FilterEngines, SobelYFilters);

template <int Neighbors, class Value, class Last>
struct Laplacian : FilterTraits<Value, 3> {
    static constexpr bool finishes_pairs = Last::takes_pairs;
    static constexpr bool is_preset = Last::is_preset;
    Last last;

    // The row's centre, and the sum of its left and right neighbours.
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
struct Laplacians {
    template <class In>
    using General = Laplacian<Neighbors, Wide<In>, Multiplied>;

    using Filters =
        Join<Tuned<From<u8, Laplacian<Neighbors, int, Unmultiplied<u8>>, u8>, 1>,
             Tuned<From<u8, Laplacian<Neighbors, int, Unmultiplied<s16>>, s16>, 1>,
             Tuned<From<u8, General<u8>, u8, s16, f32>>, TunedWide<3, General>, ToAnyType<General>>;
};
CUIMG_COMPILE_AHEAD(FilterEngines, Laplacians<4>::Filters);
CUIMG_COMPILE_AHEAD(FilterEngines, Laplacians<8>::Filters);

}  // namespace cuimg::kernels
