#include "kernels/functors/derivatives.hpp"
#include "kernels/registry.cuh"

namespace cuimg::kernels {

template struct GeneralStencilKernels<Magnitudes<Measure::l1>>;
template struct GeneralStencilKernels<Magnitudes<Measure::l2>>;
template struct GeneralStencilKernels<BothAxes>;
template struct GeneralStencilKernels<Directions>;
template struct GeneralStencilKernels<Laplacians<4>>;
template struct GeneralStencilKernels<Laplacians<8>>;
template struct TunedStencilKernels<TunedMagnitudes<Measure::l1, 3>>;
template struct TunedStencilKernels<TunedMagnitudes<Measure::l1, 5>>;
template struct TunedStencilKernels<TunedMagnitudes<Measure::l2, 3>>;
template struct TunedStencilKernels<TunedMagnitudes<Measure::l2, 5>>;
template struct TunedStencilKernels<TunedBothAxes<3>>;
template struct TunedStencilKernels<TunedBothAxes<5>>;
template struct TunedStencilKernels<TunedDirections<3>>;
template struct TunedStencilKernels<TunedDirections<5>>;
template struct TunedStencilKernels<TunedLaplacians<4>>;
template struct TunedStencilKernels<TunedLaplacians<8>>;
template struct TunedStencilKernels<PlainSobelX>;
template struct TunedStencilKernels<PlainSobelY>;
template struct TunedStencilKernels<PlainL1>;
template struct TunedStencilKernels<PlainL2>;
template struct TunedStencilKernels<PlainBothAxes>;
template struct TunedStencilKernels<PlainLaplacians<4>>;
template struct TunedStencilKernels<PlainLaplacians<8>>;

}  // namespace cuimg::kernels
