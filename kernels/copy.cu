#include "kernels/engines/pointwise.cuh"
#include "kernels/functors/copy.hpp"
#include "kernels/registry.cuh"

namespace cuimg::kernels {

template struct Kernels<PointwiseEngine, CopyFunctors>;
template struct Kernels<PointwiseEngine, FillFunctors>;

}  // namespace cuimg::kernels
