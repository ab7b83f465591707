// The kernels for a tensor of warped items.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/functors/parts/tensor_items.hpp"

namespace cuimg::kernels {

CUIMG_COMPILE_AHEAD(ItemEngine, ItemGatherings<WarpedItem, NearestTaps>);
CUIMG_COMPILE_AHEAD(ItemEngine, ItemGatherings<WarpedItem, BilinearTaps>);

}  // namespace cuimg::kernels
