#pragma once

#include "kernels/core/pixel.hpp"
#include "kernels/core/sample.hpp"

namespace cuimg::kernels {

// Either the sample itself or a constant, without a branch.
struct SampleOrConstant {
    u32 sample_bits;
    u32 constant_bits;  // For bytes, four times over.

    CUIMG_FN u32 operator()(u32 bits) const { return (bits & sample_bits) | constant_bits; }
};

// All five modes: they differ only in what each side of the level gives.
template <class T>
struct Threshold {
    using Sample = T;
    static constexpr bool has_packed = is_same<T, u8>;

    Wide<T> level;  // For integers, at most one below the least.
    SampleOrConstant above;
    SampleOrConstant otherwise;

    CUIMG_FN T operator()(T x) const {
        return from_bits<T>(widen<Wide<T>>(x) > level ? above(to_bits(x)) : otherwise(to_bits(x)));
    }

    // Each byte gets 16 bits, in which adding 255 - level carries into the upper 8 if it is above the level.
    CUIMG_FN u32 packed(Slot /*slot*/, u32 samples) const {
        const u32 addend = static_cast<u32>(255 - lesser<int>(level, 255)) * 0x00010001U;
        const u32 even = (samples & 0x00FF00FFU) + addend;
        const u32 odd = (samples >> 8 & 0x00FF00FFU) + addend;
        const u32 is_above = ((even >> 8 & 0x00010001U) | (odd & 0x01000100U)) * 0xFFU;
        return (above(samples) & is_above) | (otherwise(samples) & ~is_above);
    }
};
using ThresholdFunctors = ForEach<Threshold, SampleTypes>;

template <class T, int Channels>
struct InRange {
    Wide<T> lower[Channels];
    Wide<T> upper[Channels];
    bool first_wraps;

    CUIMG_FN Pixel<u8, 1> operator()(Pixel<AsWide<T>, Channels> pixel) const {
        bool inside = true;
        for (int c = 0; c < Channels; ++c) {
            const bool from_lower = pixel[c] >= lower[c];
            const bool to_upper = pixel[c] <= upper[c];
            inside &= c == 0 && first_wraps ? from_lower || to_upper : from_lower && to_upper;
        }
        return {static_cast<u8>(inside ? 255 : 0)};
    }
};
template <class T>
using InRangeOf = TypeList<InRange<T, 1>, InRange<T, 2>, InRange<T, 3>, InRange<T, 4>>;
using InRangeFunctors = JoinEach<InRangeOf, SampleTypes>;

}  // namespace cuimg::kernels
