#include "kernels/engines/sampling.cuh"
#include "kernels/functors/tensor.hpp"
#include "kernels/registry.cuh"

namespace cuimg::kernels {

template struct Kernels<SamplingEngine, TensorSamplers<Nearest>>;
template struct Kernels<SamplingEngine, TensorSamplers<Bilinear>>;
template struct Kernels<SamplingEngine, TensorSamplers<Area>>;

}  // namespace cuimg::kernels
