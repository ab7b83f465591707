// The gather engine with a table. Only the table's entries say where a patch's source is, so each lane loads
// all of its own first, and the block finds the box around them.
#pragma once

#include "kernels/engines/gather/patch.cuh"
#include "kernels/engines/gather/warped_pixel.cuh"

namespace cuimg::kernels {

// Calls `finish(target, quad)` for each of the lane's quads. `after` are the moves after the remap.
template <class Method, class Source, class After, class Finish>
CUIMG_DEVICE void gather(const PatchGrid& grid, u32 patch, const Source& source,
                         const TableWarp<Method>& table, const After& after, const Finish& finish) {
    using Element = typename Source::Element;
    constexpr int warps = map_cell_side / remap_rows_per_warp;
    auto& of_warps = plan_of_block<Bounds[warps]>();
    const PatchLane lane(grid, patch);
    const auto place_of = [&](int row) { return after.source_of(lane.nearest_wanted(lane.column, row)); };
    wait_for_previous_kernel();

    SourceOffset offsets[remap_rows_per_warp];
    const auto load_all = [&](bool in_pairs) CUIMG_ALWAYS_INLINE {
        CUIMG_UNROLL
        for (int i = 0; i < remap_rows_per_warp; ++i)
            offsets[i] = table.offset_at(place_of(lane.first_row + i), in_pairs);
    };
    table.has_aligned_pairs() ? load_all(true) : load_all(false);

    // In fixed point, which saturates. A NaN counts as the least value, so its patch has no box.
    Bounds units{highest<s32>, highest<s32>, lowest<s32>, lowest<s32>};
    PixelPlace positions[remap_rows_per_warp];
    bool has_nan = false;
    CUIMG_UNROLL
    for (int i = 0; i < remap_rows_per_warp; ++i) {
        const PixelPlace at =
            positions[i] = {round_to_integer<s32>(offsets[i].x), round_to_integer<s32>(offsets[i].y)};
        units = {lesser(units.left, at.x), lesser(units.top, at.y), greater(units.right, at.x),
                 greater(units.bottom, at.y)};
        has_nan |= is_nan(offsets[i].x + offsets[i].y);
    }
    if (has_nan) units.left = lowest<s32>;
    units = around_all_lanes(units);
    if (lane_index() == 0) of_warps[threadIdx.x / warp_size] = units;
    __syncthreads();
    units = around_all_lanes(of_warps[lane_index() % warps]);

    WarpBox taps{};
    if (lesser(units.left, units.top) > -most_near_units &&
        greater(units.right, units.bottom) < most_near_units) {
        const auto first = TapPosition<Method>::of_units(units.left, units.top);
        const auto last = TapPosition<Method>::of_units(units.right, units.bottom);
        taps = WarpedPixels<Method, Source>::plan(
            source, table.input,
            {first.column(), first.row(), last.column() + Method::taps, last.row() + Method::taps});
    }
    const WarpedPixels<Method, Source> pixels(source, table.input, taps);

    if (!pixels.has_box()) {
        return for_each_quad(lane, finish, [&](int row) CUIMG_ALWAYS_INLINE {
            return pixels.from_source([&](int i) CUIMG_ALWAYS_INLINE {
                return SourcePosition{{}, table.offset_at(place_of(row + i))};
            });
        });
    }

    static_assert(remap_rows_per_warp == 2 * quad_pixels);
    for_each_quad(lane, finish, [&](int /*row*/) CUIMG_ALWAYS_INLINE {
        const Quad<Element> quad = quad_of<Element, true>([&](int i) CUIMG_ALWAYS_INLINE {
            return pixels.from_box({}, TapPosition<Method>::of_units(positions[i].x, positions[i].y));
        });
        CUIMG_UNROLL
        for (int i = 0; i < quad_pixels; ++i) positions[i] = positions[quad_pixels + i];
        return quad;
    });
}

}  // namespace cuimg::kernels
