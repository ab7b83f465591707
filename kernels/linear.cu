#include "kernels/functors/linear.hpp"
#include "kernels/registry.cuh"

namespace cuimg::kernels {

template struct PointwiseKernels<InvertFunctors>;
template struct PointwiseKernels<ScaleChannelsFunctors>;
template struct PointwiseKernels<BlendFunctors>;
template struct PointwiseKernels<AffineFunctors>;
template struct PointwiseKernels<SameTypeAffineFunctors>;

}  // namespace cuimg::kernels
