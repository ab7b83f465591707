// The reducers that count how often each value occurs.
#pragma once

#include "kernels/functors/parts/otsu.hpp"
#include "kernels/functors/parts/reducer.hpp"

namespace cuimg::kernels {

template <class T>
using HistogramsOf = TypeList<Counts<1, T>, Counts<2, T>, Counts<3, T>, Counts<4, T>>;
using Histograms = JoinEach<HistogramsOf, TypeList<u8, u16>>;
using GrayHistograms = TypeList<Counts<1, u8>, Counts<1, u16>>;
using OtsuReducers = TypeList<OtsuLevel<u8>, OtsuLevel<u16>>;

CUIMG_COMPILE_AHEAD(ReductionEngine, Histograms);
CUIMG_COMPILE_AHEAD(ReductionEngine, GrayHistograms);
CUIMG_COMPILE_AHEAD(ReductionEngine, OtsuReducers);

}  // namespace cuimg::kernels
