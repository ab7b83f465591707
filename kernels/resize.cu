#include "kernels/functors/resize.hpp"
#include "kernels/sampling_registry.cuh"

namespace cuimg::kernels {

template struct SamplingKernels<NearestResizes>;
template struct SamplingKernels<BlendingResizes<Bilinear>>;
template struct SamplingKernels<BlendingResizes<Area>>;

}  // namespace cuimg::kernels
