#include "kernels/functors/tensor.hpp"
#include "kernels/registry.cuh"

namespace cuimg::kernels {

template struct SamplingKernels<TensorSamplers>;

}  // namespace cuimg::kernels
