// The component engine's kernels. It has no functors, as there is only one way to join pixels.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/core/type_list.hpp"
#include "kernels/engines/components/layout.hpp"

namespace cuimg::kernels {

template <ComponentPass Pass>
struct ComponentKernel {
    static constexpr ComponentPass pass = Pass;
};

using ComponentKernels =
    TypeList<ComponentKernel<ComponentPass::join_tiles>, ComponentKernel<ComponentPass::join_seams>,
             ComponentKernel<ComponentPass::add_areas>, ComponentKernel<ComponentPass::number_roots>,
             ComponentKernel<ComponentPass::paint_mask>, ComponentKernel<ComponentPass::paint_labels>,
             ComponentKernel<ComponentPass::measure_blobs>>;
CUIMG_COMPILE_AHEAD(ComponentEngine, ComponentKernels);

}  // namespace cuimg::kernels
