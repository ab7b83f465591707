// The accumulator is the first input, and also the output.
#pragma once

#include "kernels/core/pixel.hpp"
#include "kernels/core/registry.hpp"

namespace cuimg::kernels {

template <class T, class Sum>
struct AddWeighted {
    float weight_of_sum;
    float weight;

    CUIMG_FN As<float, Sum> operator()(As<float, Sum> sum, As<float, T> x) const {
        return multiply_add(sum, weight_of_sum, x * weight);
    }
};

template <class T, class Sum>
struct AddSquare {
    CUIMG_FN As<float, Sum> operator()(As<float, Sum> sum, As<float, T> x) const {
        return multiply_add(x, x, sum);
    }
};

template <class T, class Sum>
struct AddProduct {
    CUIMG_FN As<float, Sum> operator()(As<float, Sum> sum, As<float, T> a, As<float, T> b) const {
        return multiply_add(a, b, sum);
    }
};

template <template <class, class> class Add>
using Accumulators = TypeList<Add<u8, f32>, Add<u16, f32>, Add<s16, f32>, Add<s32, f32>, Add<f16, f32>,
                              Add<f32, f32>, Add<f16, f16>>;

CUIMG_COMPILE_AHEAD(PointwiseEngine, Accumulators<AddWeighted>);
CUIMG_COMPILE_AHEAD(PointwiseEngine, Accumulators<AddSquare>);
CUIMG_COMPILE_AHEAD(PointwiseEngine, Accumulators<AddProduct>);

}  // namespace cuimg::kernels
