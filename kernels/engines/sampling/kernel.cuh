// The sampling engine. A lane goes down one column of the output. Its loads are gathered through the L1
// cache, as a resize may skip most of its source.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/engines/sampling/layout.hpp"
#include "kernels/engines/shared/staging.cuh"

namespace cuimg::kernels {

template <class Sampler>
__global__ void __launch_bounds__(SamplingTuning::warps_per_block* warp_size)
    sampling_kernel(const PatchGrid grid, const Sampler sampler) {
    const u32 index =
        blockIdx.x * SamplingTuning::warps_per_block + warp_index<SamplingTuning::warps_per_block>();
    if (index >= grid.patches) return;
    const Patch patch = grid.patch(index);
    const auto& plane = sampler.plane(patch.plane);

    // Lane i works out the taps of the patch's row i, and shuffles them to the others.
    const auto my_row = plane.row(patch.y + lesser(lane_index(), patch.rows - 1));
    const int last_lane = grid.width - 1 - patch.x;
    const auto column = plane.column(patch.x + lesser(lane_index(), last_lane));
    wait_for_previous_kernel();
    plane.with_reader(patch.y, patch.rows, [&](const auto& read) {
        constexpr int at_once = Sampler::rows_at_once;
        CUIMG_KEEP_ROLLED
        for (int first = 0; first < patch.rows; first += at_once) {
            // The compiler cannot move a load past a store, so these rows are all read before any is written.
            decltype(plane.row(0)) rows[at_once];
            decltype(read(column, my_row)) pixels[at_once];
            CUIMG_UNROLL
            for (int i = 0; i < at_once; ++i) {
                rows[i] = from_lane(my_row, first + i);
                pixels[i] = read(column, rows[i]);
            }
            CUIMG_UNROLL
            for (int i = 0; i < at_once; ++i) {
                if (lane_index() <= last_lane && first + i < patch.rows)
                    plane.write(column, rows[i], pixels[i]);
            }
        }
    });
}

template <class Sampler>
KernelAddress SamplingEngine::address(int /*channels*/) {
    return reinterpret_cast<KernelAddress>(&sampling_kernel<Sampler>);
}

}  // namespace cuimg::kernels
