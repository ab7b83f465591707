// A product and a sum, which serves for conversions and for most arithmetic with a constant.
#pragma once

#include "kernels/core/pixel.hpp"

namespace cuimg::kernels {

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

template <class T>
using SameTypeAffine = Affine<T, T>;
using SameTypeAffineFunctors = ForEach<SameTypeAffine, SampleTypes>;

}  // namespace cuimg::kernels
