#pragma once

#include "kernels/core/byte_words.hpp"
#include "kernels/core/pixel.hpp"
#include "kernels/core/registry.hpp"
#include "kernels/core/sample.hpp"

namespace cuimg::kernels {

// Either the sample itself or a constant, without a branch.
struct SampleOrConstant {
    u32 sample_bits;
    u32 constant_bits;  // For u8, repeated in all four bytes.

    CUIMG_FN u32 operator()(u32 bits) const { return (bits & sample_bits) | constant_bits; }
};

// All five modes: they differ only in what each side of the level gives.
template <class T>
struct Threshold {
    using Sample = T;
    static constexpr bool has_packed = is_same<T, u8>;

    Wide<T> level;  // Within the range of T.
    SampleOrConstant above;
    SampleOrConstant otherwise;

    CUIMG_FN T operator()(T x) const {
        const T if_above = from_bits<T>(above(to_bits(x)));
        const T if_not = from_bits<T>(otherwise(to_bits(x)));
        return is_above(x) ? if_above : if_not;
    }

    CUIMG_FN bool is_above(T x) const {
        if constexpr (is_same<T, u8>) {
            // Compared as bytes, the CPU's vectors hold four times as many.
            return x > static_cast<u8>(level);
        } else {
            return widen<Wide<T>>(x) > level;
        }
    }

    CUIMG_FN u32 packed(Slot /*slot*/, u32 samples) const {
        const u32 are_above = bytes_above(samples, in_each_byte(level));
        return (above(samples) & are_above) | (otherwise(samples) & ~are_above);
    }
};
using ThresholdFunctors = ForEach<Threshold, SampleTypes>;

// For a level that an earlier kernel has found, such as Otsu's.
template <class T>
struct ThresholdAtStoredLevel {
    using Sample = T;
    static constexpr bool has_packed = Threshold<T>::has_packed;

    const int* level;
    Threshold<T> rule;  // As it is for a level of 0.
    bool truncates;     // Then the samples above the level become the level.

    CUIMG_FN Threshold<T> at_level() const {
        Threshold<T> threshold = rule;
        threshold.level = *level;
        if (truncates)
            threshold.above.constant_bits = has_packed ? in_each_byte(threshold.level) : threshold.level;
        return threshold;
    }

    CUIMG_FN T operator()(T x) const { return at_level()(x); }
    CUIMG_FN u32 packed(Slot slot, u32 samples) const { return at_level().packed(slot, samples); }
};
using StoredLevelFunctors = ForEach<ThresholdAtStoredLevel, TypeList<u8, u16>>;

// A range that includes both ends. If it wraps, x passes when x >= lower or x <= upper.
template <class Bound>
struct Range {
    // With unsigned arithmetic, one comparison tests both ends, and a wrapped range is just a long one.
    using Unsigned = Conditional<sizeof(Bound) == sizeof(u32), u32, u64>;
    Unsigned start;
    Unsigned length;

    CUIMG_FN static Range of(Bound lower, Bound upper, bool wraps) {
        constexpr Unsigned no_sample = ~Unsigned{0} / 2;
        if (wraps && lower <= upper) return {0, ~Unsigned{0}};
        if (!wraps && lower > upper) return {no_sample, 0};
        return {static_cast<Unsigned>(lower), static_cast<Unsigned>(upper - lower)};
    }
    CUIMG_FN bool has(Bound x) const { return static_cast<Unsigned>(x) - start <= length; }
};

template <>
struct Range<float> {
    float lower;
    float upper;
    bool wraps;

    CUIMG_FN static Range of(float lower, float upper, bool wraps) { return {lower, upper, wraps}; }
    CUIMG_FN bool has(float x) const {
        const bool from_lower = x >= lower;
        const bool to_upper = x <= upper;
        return wraps ? from_lower || to_upper : from_lower && to_upper;
    }
};

template <class T, int Channels>
struct InRange {
    static constexpr int instructions = 10;

    Range<Wide<T>> ranges[Channels];

    CUIMG_FN Pixel<u8, 1> operator()(Pixel<AsWide<T>, Channels> pixel) const {
        bool inside = true;
        for (int c = 0; c < Channels; ++c) inside &= ranges[c].has(pixel[c]);
        return {static_cast<u8>(inside ? 255 : 0)};
    }
};
template <class T>
using InRangeOf = TypeList<InRange<T, 1>, InRange<T, 2>, InRange<T, 3>, InRange<T, 4>>;
using InRangeFunctors = JoinEach<InRangeOf, SampleTypes>;

CUIMG_COMPILE_AHEAD(PointwiseEngine, ThresholdFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, StoredLevelFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, InRangeFunctors);

}  // namespace cuimg::kernels
