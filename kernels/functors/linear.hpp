#pragma once

#include "kernels/core/byte_words.hpp"
#include "kernels/core/pixel.hpp"
#include "kernels/core/registry.hpp"
#include "kernels/core/sample.hpp"
#include "kernels/functors/parts/affine.hpp"
#include "kernels/functors/parts/changing.hpp"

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

template <class In>
using AffineFrom = TypeList<Affine<In, u8>, Affine<In, u16>, Affine<In, s16>, Affine<In, s32>,
                            Affine<In, f16>, Affine<In, f32>>;
using AffineFunctors = JoinEach<AffineFrom, SampleTypes>;

// The records are the multiplier and the offset.
struct ConversionSetup : ScalarSetup<2> {
    template <class In, class Out>
    CUIMG_FN void operator()(Affine<In, Out>& affine, int channels, const ScalarRecord* records) const {
        spread(records[0], channels, affine.multipliers);
        spread(records[1], channels, affine.offsets);
    }
};

template <class T>
struct ScaleChannels {
    PerSlot<Real<T>> weights;

    CUIMG_FN AsReal<T> operator()(Slot slot, AsReal<T> x) const { return x * weights[slot]; }
};
using ScaleChannelsFunctors = ForEach<ScaleChannels, SampleTypes>;

struct ScaleChannelsSetup : ScalarSetup<1> {
    bool one_weight_spares_alpha;

    template <class T>
    CUIMG_FN void operator()(ScaleChannels<T>& scale, int channels, const ScalarRecord* given) const {
        ScalarRecord weights = *given;
        if (weights.size == 3 || (weights.size == 1 && one_weight_spares_alpha)) weights.values[3] = 1;
        spread(weights, channels, scale.weights);
    }
};

template <class T>
struct Blend {
    Real<T> weight_a;
    Real<T> weight_b;

    CUIMG_FN AsReal<T> operator()(AsReal<T> a, AsReal<T> b) const {
        return multiply_add(a, weight_a, b * weight_b);
    }
};
using BlendFunctors = ForEach<Blend, SampleTypes>;

struct BlendSetup : ScalarSetup<2> {
    template <class T>
    CUIMG_FN void operator()(Blend<T>& blend, int /*channels*/, const ScalarRecord* weights) const {
        blend = {static_cast<Real<T>>(weights[0].values[0]), static_cast<Real<T>>(weights[1].values[0])};
    }
};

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
CUIMG_COMPILE_AHEAD(ChangingEngine, ChangingFunctors<ScaleChannelsSetup, ScaleChannelsFunctors>);
CUIMG_COMPILE_AHEAD(ChangingEngine, ChangingFunctors<BlendSetup, BlendFunctors>);
CUIMG_COMPILE_AHEAD(ChangingEngine, ChangingFunctors<ConversionSetup, AffineFunctors>);

}  // namespace cuimg::kernels
