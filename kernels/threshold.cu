#include "kernels/engines/pointwise.cuh"
#include "kernels/functors/threshold.hpp"
#include "kernels/registry.cuh"

namespace cuimg::kernels {

template struct Kernels<PointwiseEngine, ThresholdFunctors>;
template struct Kernels<PointwiseEngine, InRangeFunctors>;

}  // namespace cuimg::kernels
