#include "kernels/functors/functions.hpp"
#include "kernels/registry.cuh"

namespace cuimg::kernels {

template struct PointwiseKernels<SqrtFunctors>;
template struct PointwiseKernels<LogFunctors>;
template struct PointwiseKernels<ExpFunctors>;

}  // namespace cuimg::kernels
