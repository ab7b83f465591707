// The median of a small square. Each row is sorted once, for all the windows that have it.
#pragma once

#include "kernels/engines/median/layout.hpp"
#include "kernels/functors/parts/filter.hpp"
#include "kernels/functors/parts/sorting.hpp"

namespace cuimg::kernels {

template <class Value, int Size>
struct Median : FilterTraits<Value, Size> {
    static constexpr bool finishes_pairs = true;
    static constexpr bool is_short = Size == 3;
    static constexpr float code_factor = Size == 3 ? 1.7F : 3;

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
    CUIMG_FN static auto median_of_rows(const Row& row) {
        return median_of(inner_rows([&](int i) { return two_rows(row(2 * i + 1), row(2 * i + 2)); }), row(0));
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
        } else if constexpr (is_generated) {
            // NVRTC is quicker over a loop of one sample's network than over one network of all a lane's
            // samples.
            return for_each_value(row(0).ranks[0], [&](const auto& pick) {
                return median_of_rows([&](int y) { return picked(row(y), pick); });
            });
        } else {
            return median_of_rows(row);
        }
    }

    template <class V>
    CUIMG_FN V finish(V median, int /*output*/) const {
        return median;
    }
    CUIMG_FN BytePair<0> finish(IntPair medians, int /*output*/) const { return {medians.bits}; }
};

// The median of a window's floats that are not NaN. The network sorts integer *keys*, which are in the
// floats' order. The NaNs' keys take turns to be above and below all others, and so leave the middle where it
// is. With an odd number of NaNs one more is above, so of the two middle numbers the greater is taken.
template <int Size>
struct MedianOfNumbers : FilterTraits<float, Size> {
    static constexpr bool is_short = Size == 3;
    static constexpr float code_factor = Size == 3 ? 3 : 4.3F;

    template <class Tap>
    CUIMG_FN auto across(const Tap& tap) const {
        return for_each_value(
            tap(0), [&](const auto& pick) { return sorted_keys([&](int x) { return pick(tap(x)); }); });
    }

    template <class Row>
    CUIMG_FN auto down(const Row& row) const {
        return for_each_value(
            row(0), [&](const auto& pick) { return median_of([&](int y) { return pick(row(y)); }); });
    }

    CUIMG_FN float finish(float median, int /*output*/) const { return median; }

private:
    using Keys = Sorted<int, Size>;

    // All three stand for a NaN again if they end up in the middle.
    static constexpr int below_all = lowest<s32>;
    static constexpr int above_all = highest<s32> - 1;
    static constexpr int unpaired = highest<s32>;  // Ends a row that has one more NaN above than below.

    template <class Tap>
    CUIMG_FN static Keys sorted_keys(const Tap& tap) {
        int keys[Size];
        int odd_nans = 0;  // All ones, or 0.
        CUIMG_UNROLL_ON_CPU_TOO
        for (int x = 0; x < Size; ++x) {
            const float sample = tap(x);
            const int of_nan = odd_nans != 0 ? below_all : above_all;
            keys[x] = is_nan(sample) ? of_nan : float_order(bit_cast<int>(sample));
            odd_nans ^= is_nan(sample) ? ~0 : 0;
        }
        Keys row = sorted<SortingUnit::integer, Size>([&](int x) { return keys[x]; });
        row.ranks[Size - 1] -= odd_nans;
        return row;
    }

    template <class Row>
    CUIMG_FN static float median_of(const Row& row) {
        Keys rows[Size];
        int odd_rows = 0;  // All ones, or 0.
        CUIMG_UNROLL_ON_CPU_TOO
        for (int y = 0; y < Size; ++y) {
            // Every second unpaired NaN goes below.
            const Keys given = row(y);
            const int is_odd = given.ranks[Size - 1] == unpaired ? ~0 : 0;
            const bool moves = (is_odd & odd_rows) != 0;
            odd_rows ^= is_odd;
            rows[y].ranks[0] = moves ? below_all : given.ranks[0];
            CUIMG_UNROLL_ON_CPU_TOO
            for (int i = 1; i < Size; ++i) rows[y].ranks[i] = moves ? given.ranks[i - 1] : given.ranks[i];
        }
        return bit_cast<float>(float_order(Median<int, Size>{}.down([&](int y) { return rows[y]; })));
    }
};

// These are for the tile engine, and there is no general filter. What was not compiled runs in the median
// engine.
template <int Size>
using WideMedians = Tuned<Join<From<u16, Median<float, Size>, u16>, From<s16, Median<float, Size>, s16>,
                               From<f32, MedianOfNumbers<Size>, f32>>>;
using TileMedians = Join<Tuned<From<u8, Median<int, 3>, u8>, 1, 3, 4>, WideMedians<3>, WideMedians<5>>;
CUIMG_COMPILE_AHEAD(FilterEngines, TileMedians);

using WindowMedians =
    TypeList<ByHistogram, Median<float, 3>, Median<float, 5>, Median<float, 7>, MedianOfNumbers<3>,
             MedianOfNumbers<5>, MedianOfNumbers<7>, Median<int, 5>, Median<int, 7>>;
CUIMG_COMPILE_AHEAD(MedianEngine, WindowMedians);

}  // namespace cuimg::kernels
