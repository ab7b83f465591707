#pragma once

#include "kernels/core/pixel.hpp"
#include "kernels/core/registry.hpp"
#include "kernels/core/sample.hpp"
#include "kernels/functors/parts/changing.hpp"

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

struct FillSetup : ScalarSetup<1> {
    template <class T>
    CUIMG_FN void operator()(Fill<T>& fill, int channels, const ScalarRecord* value) const {
        spread(*value, channels, fill.values, [](double of_channel) { return narrow<T>(of_channel); });
    }
};

CUIMG_COMPILE_AHEAD(PointwiseEngine, CopyFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, FillFunctors);
CUIMG_COMPILE_AHEAD(ChangingEngine, ChangingFunctors<FillSetup, FillFunctors>);

}  // namespace cuimg::kernels
