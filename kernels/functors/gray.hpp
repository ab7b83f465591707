#pragma once

#include "kernels/core/pixel.hpp"
#include "kernels/core/sample.hpp"

namespace cuimg::kernels {

template <class T, class Color>
struct Gray {
    Pixel<float, 3> weights;  // In memory order.

    CUIMG_FN Pixel<T, 1> operator()(Color color) const {
        const float first = color[0] * weights[0];
        const float last = color[2] * weights[2];
        // Red and blue are added first, so that RGB and BGR round alike.
        const float sum = multiply_add(color[1], weights[1], first + last);
        if constexpr (is_float<T>) {
            return {narrow<T>(sum)};
        } else {
            return {round_half_up<T>(sum)};
        }
    }
};

template <class T>
using GrayOf =
    TypeList<Gray<T, Pixel<AsReal<T>, 3>>, Gray<T, Pixel<AsReal<T>, 4>>, Gray<T, Planar<AsReal<T>, 3>>>;
using GrayFunctors = JoinEach<GrayOf, TypeList<u8, u16, f32>>;

}  // namespace cuimg::kernels
