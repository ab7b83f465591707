// The box blur.
#pragma once

#include "kernels/functors/parts/separable.hpp"

namespace cuimg::kernels {

template <int Size>
using TunedBoxes = Join<Tuned<From<u8, SeparableOf<int, Size>, u8>, 1, 3>, TunedWide<Size, WholeSeparable>>;
using BoxFilters = Join<TunedBoxes<3>, TunedBoxes<5>, TunedBoxes<7>, ToSameType<RealSeparable>>;
CUIMG_COMPILE_AHEAD(FilterEngines, BoxFilters);

}  // namespace cuimg::kernels
