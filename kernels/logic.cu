#include "kernels/functors/logic.hpp"
#include "kernels/registry.cuh"

namespace cuimg::kernels {

template struct PointwiseKernels<BitwiseFunctors>;
template struct PointwiseKernels<BitwiseConstantFunctors>;
template struct PointwiseKernels<CompareFunctors>;
template struct PointwiseKernels<CompareConstantFunctors>;

}  // namespace cuimg::kernels
