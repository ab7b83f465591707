#include "kernels/functors/morphology.hpp"
#include "kernels/registry.cuh"

namespace cuimg::kernels {

template struct GeneralStencilKernels<Morphologies<Keeps::least>>;
template struct GeneralStencilKernels<Morphologies<Keeps::greatest>>;
template struct TunedStencilKernels<TunedMorphologies<Keeps::least, 3>>;
template struct TunedStencilKernels<TunedMorphologies<Keeps::least, 5>>;
template struct TunedStencilKernels<TunedMorphologies<Keeps::greatest, 3>>;
template struct TunedStencilKernels<TunedMorphologies<Keeps::greatest, 5>>;

}  // namespace cuimg::kernels
