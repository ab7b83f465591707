// The accumulator is the first input, and also the output.
#pragma once

#include "kernels/core/pixel.hpp"
#include "kernels/core/registry.hpp"
#include "kernels/functors/parts/changing.hpp"

namespace cuimg::kernels {

template <class T, class Sum>
struct AddWeighted {
    float weight_of_sum;
    float weight;

    CUIMG_FN As<float, Sum> operator()(As<float, Sum> sum, As<float, T> x) const {
        return multiply_add(sum, weight_of_sum, x * weight);
    }
};

struct WeightSetup : ScalarSetup<1> {
    template <class T, class Sum>
    CUIMG_FN void operator()(AddWeighted<T, Sum>& add, int /*channels*/, const ScalarRecord* weight) const {
        add.weight = static_cast<float>(weight->values[0]);
        add.weight_of_sum = 1 - add.weight;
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
CUIMG_COMPILE_AHEAD(ChangingEngine, ChangingFunctors<WeightSetup, Accumulators<AddWeighted>>);

}  // namespace cuimg::kernels
