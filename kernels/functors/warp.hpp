// The kernels for nearest and bilinear warps.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/functors/parts/homography.hpp"
#include "kernels/functors/parts/setup_task.hpp"
#include "kernels/functors/parts/warp_methods.hpp"

namespace cuimg::kernels {

CUIMG_COMPILE_AHEAD(GatherEngine, Warps<MatrixWarp, NearestTaps>);
CUIMG_COMPILE_AHEAD(GatherEngine, Warps<MatrixWarp, BilinearTaps>);
CUIMG_COMPILE_AHEAD(RecordEngine, SetupTasks<WarpSetup<AffineRecord>, MapMatrix>);
CUIMG_COMPILE_AHEAD(RecordEngine, SetupTasks<WarpSetup<HomographyRecord>, MapMatrix>);

}  // namespace cuimg::kernels
