#include "kernels/engines/pointwise.cuh"
#include "kernels/functors/gray.hpp"
#include "kernels/functors/hsv.hpp"
#include "kernels/registry.cuh"

namespace cuimg::kernels {

template struct Kernels<PointwiseEngine, GrayFunctors>;
template struct Kernels<PointwiseEngine, Bt601Functors>;
template struct Kernels<PointwiseEngine, ToHsvFunctors>;
template struct Kernels<PointwiseEngine, FromHsvFunctors>;

}  // namespace cuimg::kernels
