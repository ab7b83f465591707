// Sorting networks, for any value that has lesser and greater. The compiler drops whatever leads only to
// ranks that the caller does not read.
#pragma once

#include "kernels/core/simd.hpp"

namespace cuimg::kernels {

// A GPU compares integers at half rate, and meanwhile its FP16 unit is idle. So a long network gives part of
// its work to each.
enum class SortingUnit { integer, half_float };

template <SortingUnit Unit, class Value>
CUIMG_FN void put_in_order(Value& low, Value& high) {
    const Value least = lesser(low, high);
    high = greater(high, low);
    low = least;
}

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
// The pairs hold bytes. Read as halves those are subnormal, and so their differences are exact.
template <SortingUnit Unit>
CUIMG_FN void put_in_order(IntPair& low, IntPair& high) {
    if constexpr (Unit == SortingUnit::integer) {
        put_in_order<Unit, IntPair>(low, high);
    } else {
        constexpr u32 minus_ones = 0xBC00BC00;
        u32 excess;
        asm("fma.rn.relu.f16x2 %0, %1, %2, %3;"
            : "=r"(excess)
            : "r"(high.bits), "r"(minus_ones), "r"(low.bits));
        asm("sub.f16x2 %0, %0, %1;" : "+r"(low.bits) : "r"(excess));
        asm("add.f16x2 %0, %0, %1;" : "+r"(high.bits) : "r"(excess));
    }
}

template <SortingUnit Unit, int Count>
CUIMG_FN void put_in_order(Simd<IntPair, Count>& low, Simd<IntPair, Count>& high) {
    CUIMG_UNROLL
    for (int i = 0; i < Count; ++i) put_in_order<Unit>(low.values[i], high.values[i]);
}
#endif

// In ascending order.
template <class Value, int Count>
struct Sorted {
    Value ranks[Count];
};

// Every second rank, from `First` on.
template <int First, class Value, int Count>
CUIMG_FN Sorted<Value, (Count - First + 1) / 2> every_second(const Sorted<Value, Count>& all) {
    Sorted<Value, (Count - First + 1) / 2> some;
    CUIMG_UNROLL_ON_CPU_TOO
    for (int i = First; i < Count; i += 2) some.ranks[i / 2] = all.ranks[i];
    return some;
}

// The ranks of one value of a Simd. `pick` is from for_each_value().
template <class Value, int Count, class Pick>
CUIMG_FN auto picked(const Sorted<Value, Count>& all, const Pick& pick) {
    Sorted<decltype(pick(all.ranks[0])), Count> one;
    for_each_index<Count>([&](int i) { one.ranks[i] = pick(all.ranks[i]); });
    return one;
}

// Batcher's merge: the even ranks and the odd ranks are merged apart, and then only neighbours can be out of
// order.
template <SortingUnit Unit, class Value, int A, int B>
CUIMG_FN Sorted<Value, A + B> merged(const Sorted<Value, A>& a, const Sorted<Value, B>& b) {
    Sorted<Value, A + B> all;
    if constexpr (A < B) {
        return merged<Unit>(b, a);
    } else if constexpr (A == 1) {
        all = {{a.ranks[0], b.ranks[0]}};
        put_in_order<Unit>(all.ranks[0], all.ranks[1]);
    } else {
        constexpr int odd_count = A / 2 + B / 2;
        const auto evens = merged<Unit>(every_second<0>(a), every_second<0>(b));
        Sorted<Value, odd_count> odds;
        if constexpr (B == 1) {
            odds = every_second<1>(a);
        } else {
            odds = merged<Unit>(every_second<1>(a), every_second<1>(b));
        }
        CUIMG_UNROLL_ON_CPU_TOO
        for (int i = 0; i < A + B; ++i)
            all.ranks[i] = i % 2 == 1 && i / 2 < odd_count ? odds.ranks[i / 2] : evens.ranks[(i + 1) / 2];
        constexpr int end = lesser(2 * odd_count, A + B - 1);
        CUIMG_UNROLL_ON_CPU_TOO
        for (int i = 1; i < end; i += 2) put_in_order<Unit>(all.ranks[i], all.ranks[i + 1]);
    }
    return all;
}

// `get(First)` and those after it, in order.
template <SortingUnit Unit, int Count, int First = 0, class Get>
CUIMG_FN auto sorted(const Get& get) {
    if constexpr (Count == 1) {
        return Sorted<decltype(get(0)), 1>{{get(First)}};
    } else {
        return merged<Unit>(sorted<Unit, Count - Count / 2, First>(get),
                            sorted<Unit, Count / 2, First + Count - Count / 2>(get));
    }
}

// What merged() would have at this rank, which is from B up to A.
template <int Rank, class Value, int A, int B>
CUIMG_FN Value rank_of_both(const Sorted<Value, A>& a, const Sorted<Value, B>& b) {
    Value found = a.ranks[Rank];
    CUIMG_UNROLL_ON_CPU_TOO
    for (int i = 0; i < B; ++i) found = lesser(found, greater(a.ranks[Rank - 1 - i], b.ranks[i]));
    return found;
}

}  // namespace cuimg::kernels
