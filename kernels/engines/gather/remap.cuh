// The gather engine with a table. Only the table's entries say where a patch's source is, so each lane loads
// all of its own first, and the block finds the box around them.
#pragma once

#include "kernels/engines/gather/patch.cuh"
#include "kernels/engines/gather/unboxed_pixel.cuh"
#include "kernels/engines/gather/warped_pixel.cuh"

namespace cuimg::kernels {

// The table's entries for a lane's pixels. It waits for the previous kernel.
template <class After>
CUIMG_DEVICE void load_offsets(const WarpTable& table, const PatchLane& lane, const After& after,
                               const SourceLimits& limits, SourceOffset (&offsets)[remap_rows_per_warp]) {
    if (lane.has_border || lane.wanted.top != 0 || lane.wanted.bottom != map_cell_side) {
        start_reading(limits);
        CUIMG_UNROLL
        for (int i = 0; i < remap_rows_per_warp; ++i)
            offsets[i] =
                table.offset_at(after.source_of(lane.nearest_wanted(lane.column, lane.first_row + i)));
        return;
    }
    // The entries are evenly spaced, along a column or a row of the table.
    const auto to_table = after.straight();
    const PixelPlace first = to_table(lane.nearest_wanted(lane.column, lane.first_row));
    const auto spacing = [&](const InputRows& map) {
        return After::transposes ? s64{to_table.x.step * table.step * size_of<float>}
                                 : to_table.y.step * static_cast<s64>(map.pitch);
    };
    const u8* x = table.entry(table.x, first);
    const u8* y = table.entry(table.y, first);
    if (should_prefetch(limits)) {
        const int row = lane_index() % remap_rows_per_warp;
        prefetch_to_l2(x + row * spacing(table.x));
        prefetch_to_l2(y + row * spacing(table.y));
    }
    start_reading(limits);
    const auto load_all = [&](bool in_pairs) CUIMG_ALWAYS_INLINE {
        CUIMG_UNROLL
        for (int i = 0; i < remap_rows_per_warp; ++i, x += spacing(table.x), y += spacing(table.y))
            offsets[i] = WarpTable::offset_in(x, y, in_pairs);
    };
    table.has_aligned_pairs() ? load_all(true) : load_all(false);
}

inline constexpr int remap_warps = map_cell_side / remap_rows_per_warp;

struct RemapPlan {
    Bounds of_warps[remap_warps];  // Around each warp's positions, in fixed point.
    WarpBox taps;
};

// One whole warp must call it.
template <class Method, class Source>
CUIMG_DEVICE WarpBox plan_remap(const Source& source, const Surround& image, const Bounds* of_warps) {
    const Bounds units = around_all_lanes(of_warps[lane_index() % remap_warps]);
    if (lesser(units.left, units.top) <= -most_near_units ||
        greater(units.right, units.bottom) >= most_near_units)
        return {};
    const auto first = TapPosition<Method>::of_units(units.left, units.top);
    const auto last = TapPosition<Method>::of_units(units.right, units.bottom);
    // A warp's pixels are much wider than tall, so their source shows which way its lanes go.
    const bool is_steep = static_cast<u32>(of_warps->bottom) - of_warps->top >
                          static_cast<u32>(of_warps->right) - of_warps->left;
    return WarpedPixels<Method, Source>::plan(
        source, image, {first.column(), first.row(), last.column() + Method::taps, last.row() + Method::taps},
        is_steep);
}

// False if the patch has no box.
template <class Method, class Source, class Finish>
CUIMG_DEVICE bool remap_with_box(const PatchLane& lane, const Source& source, const Surround& image,
                                 const SourceOffset (&offsets)[remap_rows_per_warp], const Finish& finish) {
    RemapPlan& plan = plan_of_block<RemapPlan>();
    // In fixed point, which saturates. A NaN counts as the least value, so its patch has no box.
    Bounds units{highest<s32>, highest<s32>, lowest<s32>, lowest<s32>};
    PixelPlace positions[remap_rows_per_warp];
    bool has_nan = false;
    CUIMG_UNROLL
    for (int i = 0; i < remap_rows_per_warp; ++i) {
        const PixelPlace at =
            positions[i] = {round_to_integer<s32>(offsets[i].x), round_to_integer<s32>(offsets[i].y)};
        units = units.around({at.x, at.y, at.x, at.y});
        has_nan |= is_nan(offsets[i].x + offsets[i].y);
    }
    if (has_nan) units.left = lowest<s32>;
    units = around_all_lanes(units);
    if (lane_index() == 0) plan.of_warps[threadIdx.x / warp_size] = units;
    __syncthreads();
    if (threadIdx.x < warp_size) {
        const WarpBox taps = plan_remap<Method>(source, image, plan.of_warps);
        if (threadIdx.x == 0) plan.taps = taps;
    }
    __syncthreads();
    if (!plan.taps.has_all_taps()) return false;
    const WarpedPixels<Method, Source> pixels(source, image, plan.taps);

    for_each_quad(lane, finish, [&](int /*row*/) CUIMG_ALWAYS_INLINE {
        FirstTap first[quad_pixels];
        CUIMG_UNROLL
        for (int i = 0; i < quad_pixels; ++i) {
            first[i] = FirstTap::at({}, TapPosition<Method>::of_units(positions[i].x, positions[i].y));
            positions[i] = positions[quad_pixels + i];
        }
        return pixels.from_box(first);
    });
    return true;
}

// Calls `finish(target, quad)` for each of the lane's quads. `after` are the moves after the remap.
template <class Method, class Source, class After, class Finish>
CUIMG_DEVICE void gather(const PatchGrid& grid, u32 patch, const Source& source,
                         const TableWarp<Method>& table, const After& after, const Finish& finish) {
    static_assert(remap_rows_per_warp == 2 * quad_pixels);
    const PatchLane lane(grid, patch, after);
    SourceOffset offsets[remap_rows_per_warp];
    load_offsets(table, lane, after, source.limits, offsets);
    if (remap_with_box<Method>(lane, source, table.input, offsets, finish)) return;

    const UnboxedPixels<Method, Source> pixels(source, table.input);
    for_each_quad(lane, finish, [&](int row) CUIMG_ALWAYS_INLINE {
        const auto position_of = [&](int i) CUIMG_ALWAYS_INLINE {
            return SourcePosition{
                {}, table.offset_at(after.source_of(lane.nearest_wanted(lane.column, row + i)))};
        };
        return pixels.quad(position_of, position_of);
    });
}

}  // namespace cuimg::kernels
