// Colour to gray.
#pragma once

#include "kernels/core/pixel.hpp"
#include "kernels/core/registry.hpp"
#include "kernels/core/sample.hpp"
#include "kernels/functors/parts/bt601.hpp"

namespace cuimg::kernels {

template <class T, class Color>
struct Gray {
    Pixel<float, 3> weights;  // In memory order.

    CUIMG_FN Pixel<AsWide<T>, 1> operator()(Color color) const {
        const float first = color[0] * weights[0];
        const float last = color[2] * weights[2];
        // Red and blue are added first, so that RGB and BGR round alike.
        const float sum = multiply_add(color[1], weights[1], first + last);
        if constexpr (is_float<T>) {
            return {sum};
        } else {
            return {round_half_up<T>(sum)};
        }
    }
};

template <class T>
using GrayOf =
    TypeList<Gray<T, Pixel<AsReal<T>, 3>>, Gray<T, Pixel<AsReal<T>, 4>>, Gray<T, Planar<AsReal<T>, 3>>>;
using DeepGrays = JoinEach<GrayOf, TypeList<u16, f32>>;
using GrayFunctors = Join<GrayOf<u8>, DeepGrays>;
using Bt601Functors =
    Join<ForEach<FixedPointGray, TypeList<Pixel<AsWide<u8>, 3>, Pixel<AsWide<u8>, 4>, Planar<AsWide<u8>, 3>>>,
         DeepGrays>;

CUIMG_COMPILE_AHEAD(PointwiseEngine, GrayFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, Bt601Functors);

}  // namespace cuimg::kernels
