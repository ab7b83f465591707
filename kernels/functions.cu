#include "kernels/engines/pointwise.cuh"
#include "kernels/functors/functions.hpp"
#include "kernels/registry.cuh"

namespace cuimg::kernels {

template struct Kernels<PointwiseEngine, SqrtFunctors>;
template struct Kernels<PointwiseEngine, LogFunctors>;
template struct Kernels<PointwiseEngine, ExpFunctors>;

}  // namespace cuimg::kernels
