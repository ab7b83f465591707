#include "kernels/engines/pointwise.cuh"
#include "kernels/functors/arithmetic.hpp"
#include "kernels/registry.cuh"

namespace cuimg::kernels {

template struct Kernels<PointwiseEngine, MultiplyFunctors>;
template struct Kernels<PointwiseEngine, MultiplyByWholeFunctors>;
template struct Kernels<PointwiseEngine, SquareFunctors>;
template struct Kernels<PointwiseEngine, MultiplyScaledFunctors>;
template struct Kernels<PointwiseEngine, MultiplyScaledByWholeFunctors>;
template struct Kernels<PointwiseEngine, MultiplyScaledByRealFunctors>;
template struct Kernels<PointwiseEngine, AbsdiffFunctors>;
template struct Kernels<PointwiseEngine, AbsdiffConstantFunctors>;
template struct Kernels<PointwiseEngine, ExtremeFunctors>;
template struct Kernels<PointwiseEngine, ExtremeConstantFunctors>;

}  // namespace cuimg::kernels
