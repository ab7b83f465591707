#include "kernels/engines/general_stencil.cuh"
#include "kernels/engines/tuned_stencil.cuh"
#include "kernels/functors/derivatives.hpp"
#include "kernels/registry.cuh"

namespace cuimg::kernels {

template struct Kernels<GeneralStencilEngine, Magnitudes<Measure::l1>>;
template struct Kernels<GeneralStencilEngine, Magnitudes<Measure::l2>>;
template struct Kernels<GeneralStencilEngine, BothAxes>;
template struct Kernels<GeneralStencilEngine, Directions>;
template struct Kernels<GeneralStencilEngine, Laplacians<4>>;
template struct Kernels<GeneralStencilEngine, Laplacians<8>>;
template struct Kernels<TunedStencilEngine, TunedMagnitudes<Measure::l1, 3>>;
template struct Kernels<TunedStencilEngine, TunedMagnitudes<Measure::l1, 5>>;
template struct Kernels<TunedStencilEngine, TunedMagnitudes<Measure::l2, 3>>;
template struct Kernels<TunedStencilEngine, TunedMagnitudes<Measure::l2, 5>>;
template struct Kernels<TunedStencilEngine, TunedBothAxes<3>>;
template struct Kernels<TunedStencilEngine, TunedBothAxes<5>>;
template struct Kernels<TunedStencilEngine, TunedDirections<3>>;
template struct Kernels<TunedStencilEngine, TunedDirections<5>>;
template struct Kernels<TunedStencilEngine, TunedLaplacians<4>>;
template struct Kernels<TunedStencilEngine, TunedLaplacians<8>>;
template struct Kernels<TunedStencilEngine, WideMagnitudes<Measure::l1>>;
template struct Kernels<TunedStencilEngine, WideMagnitudes<Measure::l2>>;
template struct Kernels<TunedStencilEngine, WideGradients<Measure::both>>;
template struct Kernels<TunedStencilEngine, WideGradients<Measure::direction>>;

template struct Kernels<TunedStencilEngine, PlainSobelX>;
template struct Kernels<TunedStencilEngine, PlainSobelY>;
template struct Kernels<TunedStencilEngine, PlainL1>;
template struct Kernels<TunedStencilEngine, PlainL2>;
template struct Kernels<TunedStencilEngine, PlainBothAxes>;
template struct Kernels<TunedStencilEngine, PlainLaplacians<4>>;
template struct Kernels<TunedStencilEngine, PlainLaplacians<8>>;

}  // namespace cuimg::kernels
