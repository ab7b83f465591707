#include "kernels/engines/sampling.cuh"
#include "kernels/functors/resize.hpp"
#include "kernels/registry.cuh"

namespace cuimg::kernels {

template struct Kernels<SamplingEngine, NearestResizes>;
template struct Kernels<SamplingEngine, BlendingResizes<Bilinear>>;
template struct Kernels<SamplingEngine, BlendingResizes<Area>>;

}  // namespace cuimg::kernels
