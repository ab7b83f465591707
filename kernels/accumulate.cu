#include "kernels/functors/accumulate.hpp"
#include "kernels/registry.cuh"

namespace cuimg::kernels {

template struct PointwiseKernels<Accumulators<AddWeighted>>;
template struct PointwiseKernels<Accumulators<AddSquare>>;
template struct PointwiseKernels<Accumulators<AddProduct>>;

}  // namespace cuimg::kernels
