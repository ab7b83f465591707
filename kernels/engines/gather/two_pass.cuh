// The gather engine with a resize in two passes: see kernels/engines/two_pass/layout.hpp.
#pragma once

#include "kernels/engines/gather/byte_passes.cuh"
#include "kernels/engines/gather/float_passes.cuh"

namespace cuimg::kernels {

// Calls `finish(target, quad)` for each of the lane's quads. `after` are the moves after the resize, of which
// none wraps. Before any turn among them, the patch is a warp wide. Its middle image stays in shared memory.
template <int InBytes, class Source, class After, class Finish>
CUIMG_DEVICE void gather(const PatchGrid& grid, u32 patch, const Source& source,
                         const TwoPassResizing<InBytes>& resize, const After& after, const Finish& finish) {
    using Element = typename Source::Element;
    using Passes = Conditional<InBytes != 0, BytePasses<Source>, FloatPasses<Source>>;
    auto& plan = plan_of_block<typename Passes::Plan>();
    const PatchLane lane(grid, patch, after);
    if (threadIdx.x < warp_size) {
        const PixelPlace place = after.source_of(lane.nearest_wanted(lane_index(), lane_index()));
        plan.columns[lane_index()] = place.x;
        plan.rows[lane_index()] = place.y;
        const TapSpan x = resize.x.span(place.x);
        const TapSpan y = resize.y.span(place.y);
        const Bounds taps = around_all_lanes({x.first, y.first, x.first + x.count, y.first + y.count});
        if (threadIdx.x == 0) plan.taps = taps;
        Passes::add_to_plan(source, resize, place, taps, plan);
    }
    __syncthreads();
    const Passes passes(resize, plan);
    passes.filter(source);
    for_each_quad(lane, finish, [&](int row) CUIMG_ALWAYS_INLINE {
        return quad_of<Element, InBytes != 0>([&](int i) CUIMG_ALWAYS_INLINE {
            return After::transposes ? passes.pixel(row + i, lane_index())
                                     : passes.pixel(lane_index(), row + i);
        });
    });
}

}  // namespace cuimg::kernels
