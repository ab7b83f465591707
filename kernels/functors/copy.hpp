#pragma once

#include "kernels/core/pixel.hpp"
#include "kernels/core/registry.hpp"
#include "kernels/core/sample.hpp"

namespace cuimg::kernels {

template <class T>
struct Copy {
    CUIMG_FN T operator()(T x) const { return x; }
};
using CopyFunctors = ForEach<Copy, BitPatterns>;

template <class T>
struct Fill {
    PerSlot<T> values;

    CUIMG_FN T operator()(Slot slot) const { return values[slot]; }
};
using FillFunctors = ForEach<Fill, SampleTypes>;

CUIMG_COMPILE_AHEAD(PointwiseEngine, CopyFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, FillFunctors);

}  // namespace cuimg::kernels
