#include "kernels/functors/gray.hpp"
#include "kernels/functors/hsv.hpp"
#include "kernels/registry.cuh"

namespace cuimg::kernels {

template struct PointwiseKernels<GrayFunctors>;
template struct PointwiseKernels<Bt601Functors>;
template struct PointwiseKernels<ToHsvFunctors>;
template struct PointwiseKernels<FromHsvFunctors>;

}  // namespace cuimg::kernels
