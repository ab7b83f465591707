#include "kernels/engines/general_stencil.cuh"
#include "kernels/engines/tuned_stencil.cuh"
#include "kernels/functors/morphology.hpp"
#include "kernels/registry.cuh"

namespace cuimg::kernels {

template struct Kernels<GeneralStencilEngine, Morphologies<Keeps::least>>;
template struct Kernels<GeneralStencilEngine, Morphologies<Keeps::greatest>>;
template struct Kernels<TunedStencilEngine, TunedMorphologies<Keeps::least, 3>>;
template struct Kernels<TunedStencilEngine, TunedMorphologies<Keeps::least, 5>>;
template struct Kernels<TunedStencilEngine, TunedMorphologies<Keeps::least, 7>>;
template struct Kernels<TunedStencilEngine, TunedMorphologies<Keeps::greatest, 3>>;
template struct Kernels<TunedStencilEngine, TunedMorphologies<Keeps::greatest, 5>>;
template struct Kernels<TunedStencilEngine, TunedMorphologies<Keeps::greatest, 7>>;

}  // namespace cuimg::kernels
