// The kernels for nearest and bilinear warps and remaps.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/functors/parts/homography.hpp"
#include "kernels/functors/parts/mapper.hpp"
#include "kernels/functors/parts/setup_task.hpp"

namespace cuimg::kernels {

CUIMG_COMPILE_AHEAD(MappingEngine, NearestMappers);
CUIMG_COMPILE_AHEAD(MappingEngine, BlendingMappers<BilinearTaps>);
CUIMG_COMPILE_AHEAD(RecordEngine, SetupTasks<WarpSetup<AffineRecord>, MapMatrix>);
CUIMG_COMPILE_AHEAD(RecordEngine, SetupTasks<WarpSetup<HomographyRecord>, MapMatrix>);

}  // namespace cuimg::kernels
