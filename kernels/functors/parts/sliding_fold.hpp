// The extremes or the sums of neighbouring windows along a line, by van Herk's method. The windows share all
// taps but their first and last few, so 16 windows of n taps take n + 43 operations, and not 16 n.
#pragma once

#include "kernels/core/base.hpp"

namespace cuimg::kernels {

// The windows that are folded together.
inline constexpr int fold_windows = 16;

enum class LineAxis { across, down };

using LineResults = float[fold_windows];

// For at least `Count` taps.
template <int Count, class Value, class Get, class Combine>
CUIMG_FN void fold_overlapping(const Get& get, int taps, const Combine& combine, Value* results) {
    results[Count - 2] = get(Count - 2);
    CUIMG_UNROLL
    for (int i = Count - 3; i >= 0; --i) results[i] = combine(get(i), results[i + 1]);
    Value shared = get(Count - 1);
    CUIMG_UNROLL_FOUR_TIMES
    for (int tap = Count; tap < taps; ++tap) shared = combine(shared, get(tap));
    CUIMG_UNROLL
    for (int i = 0; i < Count - 1; ++i) {
        results[i] = combine(results[i], shared);
        shared = combine(shared, get(taps + i));
    }
    results[Count - 1] = shared;
}

// Result i combines get(i) to get(i + taps - 1), in that order, but in a grouping that depends on i.
template <class Value, class Get, class Combine>
CUIMG_FN void sliding_fold(const Get& get, int taps, const Combine& combine, Value (&results)[fold_windows]) {
    constexpr int half = fold_windows / 2;
    if (taps >= fold_windows) return fold_overlapping<fold_windows>(get, taps, combine, results);
    if (taps >= half) {
        fold_overlapping<half>(get, taps, combine, results);
        return fold_overlapping<half>([&](int i) { return get(half + i); }, taps, combine, results + half);
    }
    CUIMG_UNROLL
    for (int i = 0; i < fold_windows; ++i) results[i] = get(i);
    CUIMG_KEEP_ROLLED
    for (int tap = 1; tap < taps; ++tap) {
        CUIMG_UNROLL
        for (int i = 0; i < fold_windows; ++i) results[i] = combine(results[i], get(i + tap));
    }
}

}  // namespace cuimg::kernels
