#include "kernels/functors/arithmetic.hpp"
#include "kernels/registry.cuh"

namespace cuimg::kernels {

template struct PointwiseKernels<MultiplyFunctors>;
template struct PointwiseKernels<MultiplyByWholeFunctors>;
template struct PointwiseKernels<SquareFunctors>;
template struct PointwiseKernels<MultiplyScaledFunctors>;
template struct PointwiseKernels<MultiplyScaledByWholeFunctors>;
template struct PointwiseKernels<MultiplyScaledByRealFunctors>;
template struct PointwiseKernels<AbsdiffFunctors>;
template struct PointwiseKernels<AbsdiffConstantFunctors>;
template struct PointwiseKernels<ExtremeFunctors>;
template struct PointwiseKernels<ExtremeConstantFunctors>;

}  // namespace cuimg::kernels
