#pragma once

#include "kernels/core/pixel.hpp"
#include "kernels/core/sample.hpp"

namespace cuimg::kernels {

template <class T>
struct Invert {
    CUIMG_FN T operator()(T x) const {
        if constexpr (is_float<T>) {
            return narrow<T>(1 - widen<float>(x));
        } else {
            return narrow<T>(highest<T> - widen<Wide<T>>(x));
        }
    }
};
using InvertFunctors = ForEach<Invert, SampleTypes>;

template <class In, class Out>
struct Affine {
    using Work = Real<In, Out>;
    PerSlot<Work> multipliers;
    PerSlot<Work> offsets;

    CUIMG_FN Out operator()(Slot slot, In x) const {
        return narrow<Out>(multiply_add(widen<Work>(x), multipliers[slot], offsets[slot]));
    }
};
template <class In>
using AffineFrom = TypeList<Affine<In, u8>, Affine<In, u16>, Affine<In, s16>, Affine<In, s32>,
                            Affine<In, f16>, Affine<In, f32>>;
using AffineFunctors = JoinEach<AffineFrom, SampleTypes>;

template <class T>
struct ScaleChannels {
    using Work = Real<T>;
    PerSlot<Work> weights;

    CUIMG_FN T operator()(Slot slot, T x) const { return narrow<T>(widen<Work>(x) * weights[slot]); }
};
using ScaleChannelsFunctors = ForEach<ScaleChannels, SampleTypes>;

template <class T>
struct Blend {
    using Work = Real<T>;
    Work weight_a;
    Work weight_b;

    CUIMG_FN T operator()(T a, T b) const {
        return narrow<T>(multiply_add(widen<Work>(a), weight_a, widen<Work>(b) * weight_b));
    }
};
using BlendFunctors = ForEach<Blend, SampleTypes>;

}  // namespace cuimg::kernels
