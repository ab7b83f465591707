#include "kernels/engines/pointwise.cuh"
#include "kernels/functors/accumulate.hpp"
#include "kernels/registry.cuh"

namespace cuimg::kernels {

template struct Kernels<PointwiseEngine, Accumulators<AddWeighted>>;
template struct Kernels<PointwiseEngine, Accumulators<AddSquare>>;
template struct Kernels<PointwiseEngine, Accumulators<AddProduct>>;

}  // namespace cuimg::kernels
