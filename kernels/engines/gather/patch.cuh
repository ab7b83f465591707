// A lane's part of its block's patch.
#pragma once

#include "kernels/engines/gather/quad.cuh"
#include "kernels/engines/shared/collectives.cuh"

namespace cuimg::kernels {

CUIMG_DEVICE int gather_warp() {
    return warp_index<most_gather_warps>();
}

// Columns and rows count from the patch's corner. A lane or a row that is not wanted computes the nearest
// pixel that is, and does not store it. The YUV sinks count on that at an odd size's last column and row.
struct PatchLane {
    PixelPlace corner;
    Bounds wanted;
    int column;
    int first_row;  // Both are multiples of quad_pixels, unless the wanted rows end before.
    int end_row;
    bool is_whole;            // Whether every pixel of every quad of the warp is wanted.
    bool has_border = false;  // Whether a pad puts its border anywhere in the patch.

    // `after` are the moves after the resampling.
    template <class After>
    CUIMG_DEVICE PatchLane(const PatchGrid& grid, u32 patch, const After& after)
        : corner(grid.corner_of(patch)) {
        wanted = Bounds{grid.wanted.left - corner.x, grid.wanted.top - corner.y, grid.wanted.right - corner.x,
                        grid.wanted.bottom - corner.y}
                     .within({0, 0, grid.columns, grid.rows});
        const int first_thread = gather_warp() * warp_size;
        const int left = first_thread & (grid.columns - 1);
        const int top = (first_thread >> grid.column_shift) * grid.rows_per_warp;
        column = left + lane_index();
        first_row = greater(top, wanted.top & -quad_pixels);
        const bool has_columns = left < wanted.right && left + warp_size > wanted.left;
        end_row = has_columns ? lesser(top + grid.rows_per_warp, wanted.bottom) : 0;
        is_whole = left >= wanted.left && left + warp_size <= wanted.right && first_row >= wanted.top &&
                   (end_row & (quad_pixels - 1)) == 0;
        if constexpr (After::pads) {
            const Bounds all = wanted_in_output();
            const Bounds inside = after.without_borders(all);
            has_border = inside.columns() + inside.rows() != all.columns() + all.rows();
        }
    }

    CUIMG_DEVICE Bounds wanted_in_output() const {
        return {corner.x + wanted.left, corner.y + wanted.top, corner.x + wanted.right,
                corner.y + wanted.bottom};
    }

    // In the output.
    CUIMG_DEVICE PixelPlace nearest_wanted(int any_column, int row) const {
        const PixelPlace inside = wanted.nearest({any_column, row});
        return {corner.x + inside.x, corner.y + inside.y};
    }
};

// A lane's quad of the output: its column in the four rows from `row` on.
struct QuadTarget {
    const PatchLane& lane;
    int row;

    CUIMG_DEVICE Scattered places() const {
        Scattered at{{}, lane.has_border};
        CUIMG_UNROLL
        for (int i = 0; i < quad_pixels; ++i) at.places[i] = lane.nearest_wanted(lane.column, row + i);
        return at;
    }

    CUIMG_DEVICE PixelPlace first() const { return {lane.corner.x + lane.column, lane.corner.y + row}; }
    CUIMG_DEVICE bool wants(int pixel) const { return lane.wanted.has({lane.column, row + pixel}); }
};

// Calls `finish(target, make(row))` for each of the lane's quads. A kernel has this loop once with a box and
// once without, so that neither holds registers for the other.
template <class Make, class Finish>
CUIMG_DEVICE void for_each_quad(const PatchLane& lane, const Finish& finish, const Make& make) {
    CUIMG_KEEP_ROLLED
    for (int row = lane.first_row; row < lane.end_row; row += quad_pixels)
        finish(QuadTarget{lane, row}, make(row));
}

CUIMG_DEVICE bool should_prefetch(const SourceLimits& limits) {
    return blockIdx.x < limits.prefetching_blocks;
}

CUIMG_DEVICE void start_reading(const SourceLimits& limits) {
    wait_for_previous_kernel();
    if (!limits.signals_after_box) let_next_kernel_start();
}

// What one warp works out for its block, in shared memory. Several copies of the engine in a kernel share it.
template <class Plan>
CUIMG_DEVICE Plan& plan_of_block() {
    __shared__ Plan plan;
    return plan;
}

// The smallest rectangle that holds each lane's.
CUIMG_DEVICE Bounds around_all_lanes(const Bounds& own) {
    return {warp_minimum(own.left), warp_minimum(own.top), warp_maximum(own.right), warp_maximum(own.bottom)};
}

}  // namespace cuimg::kernels
