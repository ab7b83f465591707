#pragma once

#include "kernels/core/byte_words.hpp"
#include "kernels/core/pixel.hpp"
#include "kernels/core/registry.hpp"
#include "kernels/core/sample.hpp"
#include "kernels/functors/parts/changing.hpp"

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

// A bound in the type that samples are compared in. For integers it is clamped to one past the type's range,
// which compares the same as any bound further out, and a NaN is past the top.
template <class T>
CUIMG_FN Wide<T> comparable(double bound, bool rounds_up) {
    if constexpr (is_float<T>) {
        return static_cast<float>(bound);
    } else {
        const double whole = rounds_up ? -round_down(-bound) : round_down(bound);
        return static_cast<Wide<T>>(greater(lesser(highest<T> + 1.0, whole), lowest<T> - 1.0));
    }
}

// The records are the level and the value.
struct ThresholdSetup : ScalarSetup<2> {
    enum class Result { value, level, itself, zero };

    Result above;
    Result otherwise;

    template <class T>
    CUIMG_FN void operator()(Threshold<T>& threshold, int /*channels*/, const ScalarRecord* records) const {
        const Wide<T> level = comparable<T>(records[0].values[0], false);
        const auto rule_for = [&](Result result) {
            const T constant = result == Result::level ? narrow<T>(level) : narrow<T>(records[1].values[0]);
            const u32 bits = to_bits(constant) * (sizeof(T) == 1 ? 0x01010101U : 1U);
            return SampleOrConstant{result == Result::itself ? ~0U : 0,
                                    result == Result::value || result == Result::level ? bits : 0};
        };
        threshold = {level, rule_for(above), rule_for(otherwise)};
        if constexpr (!is_float<T>) {
            // Every sample is above a level that is below the type's range.
            if (level < lowest<T>) threshold.otherwise = threshold.above;
            threshold.level = clamp<Wide<T>>(level, lowest<T>, highest<T>);
        }
    }
};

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

// The records are the lower and the upper bounds. Only the first channel, which may be a hue, wraps.
struct RangeSetup : ScalarSetup<2> {
    template <class T, int Channels>
    CUIMG_FN void operator()(InRange<T, Channels>& range, int /*channels*/,
                             const ScalarRecord* bounds) const {
        CUIMG_UNROLL
        for (int c = 0; c < Channels; ++c) {
            const double lower = bounds[0].values[c];
            const double upper = bounds[1].values[c];
            range.ranges[c] = Range<Wide<T>>::of(comparable<T>(lower, true), comparable<T>(upper, false),
                                                 c == 0 && lower > upper);
        }
    }
};

template <class T>
using InRangeOf = TypeList<InRange<T, 1>, InRange<T, 2>, InRange<T, 3>, InRange<T, 4>>;
using InRangeFunctors = JoinEach<InRangeOf, SampleTypes>;

CUIMG_COMPILE_AHEAD(PointwiseEngine, ThresholdFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, InRangeFunctors);
CUIMG_COMPILE_AHEAD(ChangingEngine, ChangingFunctors<ThresholdSetup, ThresholdFunctors>);
CUIMG_COMPILE_AHEAD(ChangingEngine, ChangingFunctors<RangeSetup, InRangeFunctors>);

}  // namespace cuimg::kernels
