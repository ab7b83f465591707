// The kernels for a tensor of resized items.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/functors/parts/tensor_items.hpp"

namespace cuimg::kernels {

CUIMG_COMPILE_AHEAD(ItemEngine, ItemGatherings<ResizedItem, Nearest>);
CUIMG_COMPILE_AHEAD(ItemEngine, ItemGatherings<ResizedItem, Bilinear>);
CUIMG_COMPILE_AHEAD(ItemEngine, ItemGatherings<ResizedItem, Area>);

}  // namespace cuimg::kernels
