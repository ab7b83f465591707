#include "kernels/functors/tensor.hpp"
#include "kernels/sampling_registry.cuh"

namespace cuimg::kernels {

template struct SamplingKernels<TensorSamplers<Nearest>>;
template struct SamplingKernels<TensorSamplers<Bilinear>>;
template struct SamplingKernels<TensorSamplers<Area>>;

}  // namespace cuimg::kernels
