#include "kernels/engines/pointwise.cuh"
#include "kernels/functors/logic.hpp"
#include "kernels/registry.cuh"

namespace cuimg::kernels {

template struct Kernels<PointwiseEngine, BitwiseFunctors>;
template struct Kernels<PointwiseEngine, BitwiseConstantFunctors>;
template struct Kernels<PointwiseEngine, CompareFunctors>;
template struct Kernels<PointwiseEngine, CompareConstantFunctors>;

}  // namespace cuimg::kernels
