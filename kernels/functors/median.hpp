// The median of a small square. Each row is sorted once, for all the windows that have it.
#pragma once

#include "kernels/engines/median/layout.hpp"
#include "kernels/functors/parts/filter.hpp"
#include "kernels/functors/parts/sorting.hpp"

namespace cuimg::kernels {

template <class Value, int Size>
struct Median : FilterTraits<Value, Size> {
    static constexpr bool finishes_pairs = true;
    static constexpr bool is_short = Size <= 5;

    template <class Tap>
    CUIMG_FN auto across(const Tap& tap) const {
        constexpr SortingUnit unit = Size == 5 ? SortingUnit::integer : SortingUnit::half_float;
        return sorted<unit, Size>(tap);
    }

    // From 5x5 on, a window is one *outer* row and the *inner* rows. Two windows, one above the other, have
    // the same inner rows. Those are merged two by two, and then all together.
    template <class SortedRow>
    CUIMG_FN static auto two_rows(const SortedRow& upper, const SortedRow& lower) {
        return merged<SortingUnit::half_float>(upper, lower);
    }
    template <class TwoRows>
    CUIMG_FN static auto inner_rows(const TwoRows& two) {
        const auto four = merged<SortingUnit::integer>(two(0), two(1));
        if constexpr (Size == 5) {
            return four;
        } else {
            return merged<SortingUnit::integer>(four, two(2));
        }
    }
    template <class InnerRows, class SortedRow>
    CUIMG_FN static auto median_of(const InnerRows& inner, const SortedRow& outer) {
        return rank_of_both<Size * Size / 2>(inner, outer);
    }

    template <class Row>
    CUIMG_FN auto down(const Row& row) const {
        if constexpr (Size == 3) {
            const auto middle_of = [](const auto& a, const auto& b, const auto& c) {
                return greater(lesser(a, b), lesser(greater(a, b), c));
            };
            const auto a = row(0);
            const auto b = row(1);
            const auto c = row(2);
            return middle_of(greater(greater(a.ranks[0], b.ranks[0]), c.ranks[0]),
                             middle_of(a.ranks[1], b.ranks[1], c.ranks[1]),
                             lesser(lesser(a.ranks[2], b.ranks[2]), c.ranks[2]));
        } else {
            return median_of(inner_rows([&](int i) { return two_rows(row(2 * i + 1), row(2 * i + 2)); }),
                             row(0));
        }
    }

    template <class V>
    CUIMG_FN V finish(V median, int /*output*/) const {
        return median;
    }
    CUIMG_FN BytePair<0> finish(IntPair medians, int /*output*/) const { return {medians.bits}; }
};

// These are for the tile engine, and there is no general filter. What was not compiled runs in the median
// engine.
template <int Size>
using WideMedians = Tuned<Join<From<u16, Median<float, Size>, u16>, From<s16, Median<float, Size>, s16>,
                               From<f32, Median<float, Size>, f32>>>;
using TileMedians = Join<Tuned<From<u8, Median<int, 3>, u8>, 1, 3, 4>, WideMedians<3>, WideMedians<5>>;
CUIMG_COMPILE_AHEAD(FilterEngines, TileMedians);

using WindowMedians = TypeList<ByHistogram, Median<float, 3>, Median<float, 5>, Median<float, 7>,
                               Median<int, 5>, Median<int, 7>>;
CUIMG_COMPILE_AHEAD(MedianEngine, WindowMedians);

}  // namespace cuimg::kernels
