// The Gaussian blur, and separable filters with the caller's own weights.
#pragma once

#include "kernels/functors/parts/separable.hpp"

namespace cuimg::kernels {

template <int Size>
using TunedRealSeparables =
    Join<Tuned<From<u8, SeparableOf<float, Size>, u8>, 1, 3>,
         Conditional<Size == 7, TunedWide<Size, RealSeparable>, TunedWide<Size, RealSeparable, 1>>>;

// OpenCV's weights for a Gaussian without a sigma.
using Binomial5 = FixedWeights<1, 4, 6, 4, 1>;
using Gaussian3 = Separable<Binomial3, Binomial3, Averaged<4>>;
using Gaussian5 = Separable<Binomial5, Binomial5, Averaged<8>>;
using Gaussian7 =
    Separable<FixedWeights<2, 7, 14, 18, 14, 7, 2>, WideSymmetricWeights<18, 2, 7, 14>, Averaged<12>>;

using GaussianFilters =
    Join<Tuned<Join<From<u8, Gaussian3, u8>, From<u8, Gaussian5, u8>, From<u8, Gaussian7, u8>>, 1, 3, 4>,
         TunedRealSeparables<3>, TunedRealSeparables<5>, TunedRealSeparables<7>, ToSameType<RealSeparable>>;
CUIMG_COMPILE_AHEAD(FilterEngines, GaussianFilters);

template <int Size>
using TunedSeparables = Join<TunedRealSeparables<Size>, Tuned<From<u8, SeparableOf<float, Size>, s16, f32>>>;
using SeparableFilters =
    Join<TunedSeparables<3>, TunedSeparables<5>, TunedRealSeparables<7>, ToAnyType<RealSeparable>>;
CUIMG_COMPILE_AHEAD(FilterEngines, SeparableFilters);

}  // namespace cuimg::kernels
