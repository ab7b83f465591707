// The sample types whose rows and columns can be added up.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/core/type_list.hpp"
#include "kernels/engines/projection/layout.hpp"

namespace cuimg::kernels {

using ProjectedSamples = TypeList<u8, u16, s16, f32>;
CUIMG_COMPILE_AHEAD(ProjectionEngine, ProjectedSamples);

}  // namespace cuimg::kernels
