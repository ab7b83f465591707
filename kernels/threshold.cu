#include "kernels/functors/threshold.hpp"
#include "kernels/registry.cuh"

namespace cuimg::kernels {

template struct PointwiseKernels<ThresholdFunctors>;
template struct PointwiseKernels<InRangeFunctors>;

}  // namespace cuimg::kernels
