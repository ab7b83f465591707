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
    CUIMG_FN static auto across(const Tap& tap) {
        constexpr SortingUnit unit = Size == 5 ? SortingUnit::integer : SortingUnit::half_float;
        return sorted<unit, Size>(tap);
    }

    template <class Row>
    CUIMG_FN static auto down(const Row& row) {
        constexpr SortingUnit integer = SortingUnit::integer;
        const auto two_rows = [&](int first) {
            return merged<SortingUnit::half_float>(row(first), row(first + 1));
        };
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
        } else if constexpr (Size == 5) {
            return rank_of_both<Size * Size / 2>(merged<integer>(two_rows(1), two_rows(3)), row(0));
        } else {
            return rank_of_both<Size * Size / 2>(
                merged<integer>(merged<integer>(two_rows(1), two_rows(3)), two_rows(5)), row(0));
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
template <int Size, int... CommonChannels>
using ByteMedians = Tuned<From<u8, Median<int, Size>, u8>, CommonChannels...>;
using TileMedians =
    Join<ByteMedians<3, 1, 3, 4>, ByteMedians<5, 1, 3>, ByteMedians<7, 1>, WideMedians<3>, WideMedians<5>>;
CUIMG_COMPILE_AHEAD(FilterEngines, TileMedians);

using WindowMedians = TypeList<ByHistogram, Median<float, 3>, Median<float, 5>, Median<float, 7>>;
CUIMG_COMPILE_AHEAD(MedianEngine, WindowMedians);

}  // namespace cuimg::kernels
