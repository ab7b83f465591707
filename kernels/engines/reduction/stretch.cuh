// Hands each lane of a reduction its pixels.
#pragma once

#include "kernels/engines/pointwise/kernel.cuh"
#include "kernels/engines/reduction/layout.hpp"

namespace cuimg::kernels {

// Calls `use(stretch, x, y)` for each of this lane's stretches. See functors/parts/reducer.hpp.
template <class Element, class Use>
CUIMG_DEVICE void for_each_stretch(const ReductionArguments& arguments, Use use) {
    constexpr int count = reduction_lane_pixels<Element>;
    constexpr int warps = ReductionTuning::warps_per_block;
    constexpr int bytes =
        LaneElements<Element, count>::all_staging_bytes + LaneElements<u8, count>::all_staging_bytes;
    __shared__ Vector staging[warps][bytes / vector_bytes];
    const int warp = warp_index<warps>();
    const bool is_masked = arguments.mask.data != nullptr;
    ImageSource<Element, count> image(&arguments.input);
    ImageSource<u8, count> mask(&arguments.mask);

    CUIMG_KEEP_ROLLED
    for (u64 index = blockIdx.x * warps + warp; index < arguments.grid.runs; index += gridDim.x * warps) {
        const Run run = locate_run(arguments.grid, index, warp_size * count);
        auto* free_staging = reinterpret_cast<u8*>(staging[warp]);
        image.start(run, free_staging);
        if (is_masked) {
            mask.start(run, free_staging);
            mask.finish();
        }
        image.finish();
        __syncwarp();

        const auto pixels = image.elements();
        const int first = lane_index() * count;
        const auto use_those = [&](auto is_selected) {
            const auto stretch = [&](auto visit) {
                CUIMG_UNROLL
                for (int i = 0; i < count; ++i) {
                    if (is_selected(i)) visit(pixels[i], i);
                }
            };
            use(stretch, static_cast<int>(run.first_element + first), run.y);
        };
        const int pixels_left = run.elements - first;
        if (!is_masked && run.elements % count == 0) {
            if (pixels_left > 0) use_those([](int /*i*/) { return true; });
        } else {
            LaneElements<u8, count> selected{};
            if (is_masked) selected = mask.elements();
            use_those([&](int i) { return i < pixels_left && (!is_masked || selected[i] != 0); });
        }
        __syncwarp();
    }
}

}  // namespace cuimg::kernels
