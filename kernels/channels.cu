#include "kernels/functors/channels.hpp"
#include "kernels/registry.cuh"

namespace cuimg::kernels {

template struct PointwiseKernels<MapChannelsFunctors>;
template struct PointwiseKernels<SplitFunctors>;
template struct PointwiseKernels<MergeFunctors>;

}  // namespace cuimg::kernels
