#include "kernels/functors/look_up.hpp"
#include "kernels/registry.cuh"

namespace cuimg::kernels {

template struct PointwiseKernels<LookUpFunctors>;

}  // namespace cuimg::kernels
