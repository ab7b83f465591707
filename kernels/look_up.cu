#include "kernels/engines/pointwise.cuh"
#include "kernels/functors/look_up.hpp"
#include "kernels/registry.cuh"

namespace cuimg::kernels {

template struct Kernels<PointwiseEngine, LookUpFunctors>;

}  // namespace cuimg::kernels
