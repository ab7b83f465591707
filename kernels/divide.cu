#include "kernels/functors/divide.hpp"
#include "kernels/registry.cuh"

namespace cuimg::kernels {

template struct PointwiseKernels<DivideFunctors>;
template struct PointwiseKernels<DivideByWholeFunctors>;
template struct PointwiseKernels<DivideByRealFunctors>;

}  // namespace cuimg::kernels
