#include "kernels/engines/reduction.cuh"
#include "kernels/functors/measure.hpp"
#include "kernels/registry.cuh"

namespace cuimg::kernels {

template struct Kernels<ReductionEngine, SumsReducers>;
template struct Kernels<ReductionEngine, MomentsReducers>;
template struct Kernels<ReductionEngine, ExtremesReducers>;
template struct Kernels<ReductionEngine, NonzeroReducers>;
template struct Kernels<ReductionEngine, Histograms>;
template struct Kernels<ReductionEngine, GrayHistograms>;

}  // namespace cuimg::kernels
