#include "kernels/functors/convolution.hpp"
#include "kernels/registry.cuh"

namespace cuimg::kernels {

template struct GeneralStencilKernels<WholeSeparables>;
template struct GeneralStencilKernels<RealSeparables>;
template struct GeneralStencilKernels<Blurs>;
template struct GeneralStencilKernels<Matrices>;
template struct TunedStencilKernels<TunedWholeSeparables<3>>;
template struct TunedStencilKernels<TunedWholeSeparables<5>>;
template struct TunedStencilKernels<TunedRealSeparables<3>>;
template struct TunedStencilKernels<TunedRealSeparables<5>>;
template struct TunedStencilKernels<TunedMatrices<3>>;
template struct TunedStencilKernels<TunedMatrices<5>>;
template struct TunedStencilKernels<TunedGaussian3>;
template struct TunedStencilKernels<TunedGaussian5>;

}  // namespace cuimg::kernels
