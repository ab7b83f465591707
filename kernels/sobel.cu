#include "kernels/functors/sobel.hpp"
#include "kernels/registry.cuh"

namespace cuimg::kernels {

template struct StencilKernels<SobelFilters<Gradient::x>>;
template struct StencilKernels<SobelFilters<Gradient::y>>;
template struct StencilKernels<SobelFilters<Gradient::l1>>;
template struct StencilKernels<SobelFilters<Gradient::l2>>;

}  // namespace cuimg::kernels
