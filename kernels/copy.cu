#include "kernels/functors/copy.hpp"
#include "kernels/registry.cuh"

namespace cuimg::kernels {

template struct PointwiseKernels<CopyFunctors>;
template struct PointwiseKernels<FillFunctors>;

}  // namespace cuimg::kernels
