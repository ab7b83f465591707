#include "kernels/engines/general_stencil.cuh"
#include "kernels/engines/tuned_stencil.cuh"
#include "kernels/functors/convolution.hpp"
#include "kernels/registry.cuh"

namespace cuimg::kernels {

template struct Kernels<GeneralStencilEngine, WholeSeparables>;
template struct Kernels<GeneralStencilEngine, RealSeparables>;
template struct Kernels<GeneralStencilEngine, Blurs>;
template struct Kernels<GeneralStencilEngine, Matrices>;
template struct Kernels<TunedStencilEngine, TunedWholeSeparables<3>>;
template struct Kernels<TunedStencilEngine, TunedWholeSeparables<5>>;
template struct Kernels<TunedStencilEngine, TunedRealSeparables<3>>;
template struct Kernels<TunedStencilEngine, TunedRealSeparables<5>>;
template struct Kernels<TunedStencilEngine, TunedMatrices<3>>;
template struct Kernels<TunedStencilEngine, TunedMatrices<5>>;
template struct Kernels<TunedStencilEngine, TunedGaussian3>;
template struct Kernels<TunedStencilEngine, TunedGaussian5>;
template struct Kernels<TunedStencilEngine, TunedBlur7>;

}  // namespace cuimg::kernels
