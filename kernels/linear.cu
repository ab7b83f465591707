#include "kernels/engines/pointwise.cuh"
#include "kernels/functors/linear.hpp"
#include "kernels/registry.cuh"

namespace cuimg::kernels {

template struct Kernels<PointwiseEngine, InvertFunctors>;
template struct Kernels<PointwiseEngine, ScaleChannelsFunctors>;
template struct Kernels<PointwiseEngine, BlendFunctors>;
template struct Kernels<PointwiseEngine, ByteSumFunctors>;
template struct Kernels<PointwiseEngine, AffineFunctors>;
template struct Kernels<PointwiseEngine, SameTypeAffineFunctors>;

}  // namespace cuimg::kernels
