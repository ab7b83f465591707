// The reducers that count how often each value occurs.
#pragma once

#include "kernels/functors/parts/distribution.hpp"
#include "kernels/functors/parts/reducer.hpp"

namespace cuimg::kernels {

template <class T>
using HistogramsOf = TypeList<Counts<1, T>, Counts<2, T>, Counts<3, T>, Counts<4, T>>;
using Histograms = JoinEach<HistogramsOf, TypeList<u8, u16, f32>>;
using GrayHistograms = TypeList<Counts<1, u8>, Counts<1, u16>, Counts<1, f32>>;
using IntegerGrayHistograms = TypeList<Counts<1, u8>, Counts<1, u16>>;
using SearchPasses = TypeList<AddUpGroups, SearchGroups>;

CUIMG_COMPILE_AHEAD(ReductionEngine, Histograms);
CUIMG_COMPILE_AHEAD(ReductionEngine, GrayHistograms);
CUIMG_COMPILE_AHEAD(ReductionEngine, IntegerGrayHistograms);
CUIMG_COMPILE_AHEAD(SearchEngine, SearchPasses);

}  // namespace cuimg::kernels
