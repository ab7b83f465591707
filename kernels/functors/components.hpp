// The component engine's kernels. It has no functors, as there is only one way to join pixels.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/core/type_list.hpp"
#include "kernels/engines/components/layout.hpp"
#include "kernels/functors/parts/setup_task.hpp"

namespace cuimg::kernels {

template <ComponentPass Pass>
struct ComponentKernel {
    static constexpr ComponentPass pass = Pass;
};

// The records are the least and the greatest area.
struct AreaSetup : ScalarSetup<2> {
    CUIMG_FN void operator()(AreaBounds& bounds, int /*channels*/, const ScalarRecord* areas) const {
        const auto bound = [](double area) {
            return static_cast<u32>(area > 0 ? lesser<double>(area, ~0U) : 0);
        };
        bounds = {bound(-round_down(-areas[0].values[0])), bound(areas[1].values[0])};
    }
};

using ComponentKernels =
    TypeList<ComponentKernel<ComponentPass::join_tiles>, ComponentKernel<ComponentPass::join_seams>,
             ComponentKernel<ComponentPass::add_areas>, ComponentKernel<ComponentPass::number_roots>,
             ComponentKernel<ComponentPass::paint_mask>, ComponentKernel<ComponentPass::paint_labels>,
             ComponentKernel<ComponentPass::measure_blobs>>;
CUIMG_COMPILE_AHEAD(ComponentEngine, ComponentKernels);
CUIMG_COMPILE_AHEAD(RecordEngine, SetupTasks<AreaSetup, AreaBounds>);

}  // namespace cuimg::kernels
