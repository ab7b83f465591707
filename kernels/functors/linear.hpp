#pragma once

#include "kernels/core/byte_words.hpp"
#include "kernels/core/pixel.hpp"
#include "kernels/core/registry.hpp"
#include "kernels/core/sample.hpp"

namespace cuimg::kernels {

template <class T>
struct Invert {
    static constexpr bool has_packed = !is_float<T>;

    CUIMG_FN AsWide<T> operator()(AsWide<T> x) const {
        if constexpr (is_float<T>) {
            return 1 - x;
        } else {
            return lowest<T> + highest<T> - x;
        }
    }
    CUIMG_FN u32 packed(Slot /*slot*/, u32 samples) const { return ~samples; }
};
using InvertFunctors = ForEach<Invert, SampleTypes>;

template <class In, class Out>
struct Affine {
    using Sample = In;
    using Work = Real<In, Out>;
    PerSlot<Work> multipliers;
    PerSlot<Work> offsets;

    CUIMG_FN As<Work, Out> operator()(Slot slot, As<Work, In> x) const {
        return multiply_add(x, multipliers[slot], offsets[slot]);
    }
};
template <class In>
using AffineFrom = TypeList<Affine<In, u8>, Affine<In, u16>, Affine<In, s16>, Affine<In, s32>,
                            Affine<In, f16>, Affine<In, f32>>;
using AffineFunctors = JoinEach<AffineFrom, SampleTypes>;
template <class T>
using SameTypeAffine = Affine<T, T>;
using SameTypeAffineFunctors = ForEach<SameTypeAffine, SampleTypes>;

template <class T>
struct ScaleChannels {
    PerSlot<Real<T>> weights;

    CUIMG_FN AsReal<T> operator()(Slot slot, AsReal<T> x) const { return x * weights[slot]; }
};
using ScaleChannelsFunctors = ForEach<ScaleChannels, SampleTypes>;

template <class T>
struct Blend {
    Real<T> weight_a;
    Real<T> weight_b;

    CUIMG_FN AsReal<T> operator()(AsReal<T> a, AsReal<T> b) const {
        return multiply_add(a, weight_a, b * weight_b);
    }
};
using BlendFunctors = ForEach<Blend, SampleTypes>;

// A sum or a difference without a scale. It never leaves a byte, so the CPU's vectors hold four times as
// many.
struct ByteSum {
    static constexpr bool has_packed = true;

    u8 flip;  // All ones for a difference, which is ~(~a + b).

    CUIMG_FN u8 operator()(u8 a, u8 b) const {
        const u8 first = a ^ flip;
        return static_cast<u8>(first + lesser<u8>(b, ~first)) ^ flip;
    }

    CUIMG_FN u32 packed(Slot /*slot*/, u32 a, u32 b) const {
        return saturated_sums(a ^ in_each_byte(flip), b) ^ in_each_byte(flip);
    }
};

using ByteSumFunctors = Join<TypeList<ByteSum>, ForEach<Blend, TypeList<u16, s16, s32, f16, f32>>>;

CUIMG_COMPILE_AHEAD(PointwiseEngine, InvertFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, ScaleChannelsFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, BlendFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, ByteSumFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, AffineFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, SameTypeAffineFunctors);

}  // namespace cuimg::kernels
