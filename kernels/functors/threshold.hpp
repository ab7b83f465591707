#pragma once

#include "kernels/core/pixel.hpp"
#include "kernels/core/sample.hpp"

namespace cuimg::kernels {

// Either the sample itself or a constant, without a branch.
struct SampleOrConstant {
    u32 sample_bits;
    u32 constant_bits;

    CUIMG_FN u32 operator()(u32 bits) const { return (bits & sample_bits) | constant_bits; }
};

// All five modes: they differ only in what each side of the level gives.
template <class T>
struct Threshold {
    using Sample = T;
    Wide<T> level;
    SampleOrConstant above;
    SampleOrConstant otherwise;

    CUIMG_FN T operator()(T x) const {
        return from_bits<T>(widen<Wide<T>>(x) > level ? above(to_bits(x)) : otherwise(to_bits(x)));
    }
};
using ThresholdFunctors = ForEach<Threshold, SampleTypes>;

template <class T, int Channels>
struct InRange {
    Wide<T> lower[Channels];
    Wide<T> upper[Channels];
    bool first_wraps;

    CUIMG_FN Pixel<u8, 1> operator()(Pixel<T, Channels> pixel) const {
        bool inside = true;
        for (int c = 0; c < Channels; ++c) {
            const auto x = widen<Wide<T>>(pixel[c]);
            const bool from_lower = x >= lower[c];
            const bool to_upper = x <= upper[c];
            inside &= c == 0 && first_wraps ? from_lower || to_upper : from_lower && to_upper;
        }
        return {static_cast<u8>(inside ? 255 : 0)};
    }
};
template <class T>
using InRangeOf = TypeList<InRange<T, 1>, InRange<T, 2>, InRange<T, 3>, InRange<T, 4>>;
using InRangeFunctors = JoinEach<InRangeOf, SampleTypes>;

}  // namespace cuimg::kernels
