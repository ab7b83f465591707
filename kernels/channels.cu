#include "kernels/engines/pointwise.cuh"
#include "kernels/functors/channels.hpp"
#include "kernels/registry.cuh"

namespace cuimg::kernels {

template struct Kernels<PointwiseEngine, MapChannelsFunctors>;
template struct Kernels<PointwiseEngine, SplitFunctors>;
template struct Kernels<PointwiseEngine, MergeFunctors>;

}  // namespace cuimg::kernels
