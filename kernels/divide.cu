#include "kernels/engines/pointwise.cuh"
#include "kernels/functors/divide.hpp"
#include "kernels/registry.cuh"

namespace cuimg::kernels {

template struct Kernels<PointwiseEngine, DivideFunctors>;
template struct Kernels<PointwiseEngine, DivideByWholeFunctors>;
template struct Kernels<PointwiseEngine, DivideByRealFunctors>;

}  // namespace cuimg::kernels
