// The gather engine with a matrix. A patch is one cell (see positions.hpp), or two side by side. If moves
// follow the warp, it is as large as one, and lies in up to four.
#pragma once

#include "kernels/engines/gather/patch.cuh"
#include "kernels/engines/gather/unboxed_pixel.cuh"
#include "kernels/engines/gather/warped_pixel.cuh"

namespace cuimg::kernels {

// What one warp works out for its block.
template <int Cells>
struct CellPlan {
    WarpBox taps;
    CellMap maps[Cells];    // The first cell, the one to its right, and the two below those.
    PixelPlace first_cell;  // Its corner.
    bool has_all_maps;      // Not so where a pad wraps the patch around the image.
    MapMatrix matrix;       // Kept in registers, it would raise a fused kernel from 48 to 60.

    CUIMG_DEVICE const CellMap& map_at(PixelPlace place) const {
        return maps[(place.x - first_cell.x < map_cell_side ? 0 : 1) +
                    (Cells == 2 || place.y - first_cell.y < map_cell_side ? 0 : 2)];
    }
};

// A column or row within its cell.
CUIMG_DEVICE float in_cell(int index) {
    return quickly_to_float(static_cast<u8>(index & (map_cell_side - 1)));
}

template <class Method, class Source, class After, int Cells>
CUIMG_DEVICE void plan_cells(const PatchLane& lane, const Source& source, const Surround& image,
                             const MapMatrix& matrix, const After& after, CellPlan<Cells>& plan) {
    if (lane_index() == 0) plan.matrix = matrix;
    __syncwarp();

    // The pixels of the warp's output that the patch needs. A lane starts at a whole quad.
    Bounds range = lane.wanted_in_output();
    range.top &= -quad_pixels;
    if constexpr (After::any) {
        const PixelPlace place = after.source_of(lane.nearest_wanted(lane_index(), lane_index()));
        range = around_all_lanes({place.x, place.y, place.x + 1, place.y + 1});
    }
    const PixelPlace first{range.left & -map_cell_side, range.top & -map_cell_side};
    const PixelPlace last{(range.right - 1) & -map_cell_side, (range.bottom - 1) & -map_cell_side};
    const bool has_all_maps = last.x - first.x <= map_cell_side && last.y - first.y <= map_cell_side;

    // Each four lanes take a cell, and each of those one of its corners.
    const int cell = lane_index() / 4 % Cells;
    const int corner = lane_index() % 4;
    const PixelPlace own{cell % 2 == 0 ? first.x : last.x, cell < 2 ? first.y : last.y};
    CellMap map = plan.matrix.cell_map(image, own.x, own.y);
    const u32 imprecise =
        __ballot_sync(~0U, !map.has_corner_within(corner, precise_reach<SampleOf<typename Source::Element>>));
    if ((imprecise >> (lane_index() & -4) & 0xF) != 0) map.mark_as_far();

    WarpBox taps{};
    if (imprecise == 0 && has_all_maps) {
        const Bounds part =
            Bounds{range.left - own.x, range.top - own.y, range.right - own.x, range.bottom - own.y}.within(
                {0, 0, map_cell_side, map_cell_side});
        const TapPosition<Method> position(
            map.offset(map.kind, static_cast<float>(corner % 2 == 0 ? part.left : part.right - 1),
                       static_cast<float>(corner < 2 ? part.top : part.bottom - 1)));
        // For the rounding errors of the pixels between the corners.
        constexpr int slack = 1 << (position_bits - 4);
        const auto first_of = [](int anchor, int units) {
            return anchor + ((units - slack) >> position_bits);
        };
        const auto end_of = [](int anchor, int units) {
            return anchor + ((units + slack) >> position_bits) + Method::taps;
        };
        // A warp's lanes go along a row of the output. Up to 60 degrees, at most two share a source column.
        constexpr int lanes_axis = After::transposes ? 1 : 0;
        const bool is_steep = absolute(map.y[lanes_axis]) > 1.7F * absolute(map.x[lanes_axis]);
        taps = WarpedPixels<Method, Source>::plan(
            source, image,
            around_all_lanes({first_of(map.anchor.x, position.x), first_of(map.anchor.y, position.y),
                              end_of(map.anchor.x, position.x), end_of(map.anchor.y, position.y)}),
            is_steep);
    }
    if (corner == 0 && lane_index() < 4 * Cells) plan.maps[cell] = map;
    if (lane_index() != 0) return;
    plan.taps = taps;
    plan.first_cell = first;
    plan.has_all_maps = has_all_maps;
}

// For the warps that do not plan. They would otherwise be idle until the box is known. Each lane takes a row
// of the patch, and roughly finds the source of its ends and its middle.
template <class Source>
CUIMG_DEVICE void prefetch_before_plan(const PatchLane& lane, int columns, const Source& source,
                                       const MapMatrix& matrix) {
    constexpr int points_per_row = 3;
    const auto y = static_cast<float>(lane.corner.y + lane_index());
    const int idle_warps = static_cast<int>(blockDim.x / warp_size) - 1;
    for (int point = gather_warp() - 1; point < points_per_row; point += idle_warps) {
        const auto x = static_cast<float>(lane.corner.x + point * (columns - 1) / (points_per_row - 1));
        const auto row_at = [&](int row) {
            const auto entry = [&](int column) { return static_cast<float>(matrix.rows[row][column]); };
            return multiply_add(entry(0), x, multiply_add(entry(1), y, entry(2)));
        };
        const float reciprocal = approximate_reciprocal(row_at(2));
        const PixelPlace place{round_to_integer<s32>(row_at(0) * reciprocal) & -quad_pixels,
                               round_to_integer<s32>(row_at(1) * reciprocal)};
        if (source.limits.readable.has(place))
            source.read(InARow<RowAccess::prefetch>{Scattered::all_at(place)});
    }
}

template <class Method, class Source, class After, int Cells, class Finish>
CUIMG_DEVICE void warp_without_box(const PatchLane& lane, const Source& source, const Surround& image,
                                   const CellPlan<Cells>& plan, const After& after, const Finish& finish) {
    const auto position_in = [&](int row) CUIMG_ALWAYS_INLINE -> SourcePosition {
        const PixelPlace place = after.source_of(lane.nearest_wanted(lane.column, row));
        CellMap map = plan.map_at(place);
        if (After::pads && !plan.has_all_maps)
            map = plan.matrix.template checked_cell_map<SampleOf<typename Source::Element>>(
                image, place.x & -map_cell_side, place.y & -map_cell_side);
        if (map.is_far()) return plan.matrix.position_in_doubles(place.x, place.y);
        return {map.anchor, map.offset(map.kind, in_cell(place.x), in_cell(place.y))};
    };
    const auto near_position_in = [&](int row) CUIMG_ALWAYS_INLINE -> SourcePosition {
        const PixelPlace place = after.source_of(lane.nearest_wanted(lane.column, row));
        CellMap map = plan.map_at(place);
        if (After::pads && !plan.has_all_maps) map.mark_as_far();
        return {map.anchor, map.offset(map.kind, in_cell(place.x), in_cell(place.y))};
    };
    const UnboxedPixels<Method, Source> pixels(source, image);
    for_each_quad(lane, finish, [&](int row) CUIMG_ALWAYS_INLINE {
        return pixels.quad([&](int i) CUIMG_ALWAYS_INLINE { return near_position_in(row + i); },
                           [&](int i) CUIMG_ALWAYS_INLINE { return position_in(row + i); });
    });
}

template <class Method, class Source, class After, int Cells, class Finish>
CUIMG_DEVICE void warp_with_box(const PatchLane& lane, const Source& source, const Surround& image,
                                const CellPlan<Cells>& plan, const After& after, const Finish& finish) {
    const WarpedPixels<Method, Source> pixels(source, image, plan.taps);
    if (source.limits.signals_after_box) let_next_kernel_start();
    const CellMap first_map = After::any ? plan.maps[0] : plan.map_at(lane.nearest_wanted(lane.column, 0));
    const float column = in_cell(lane.nearest_wanted(lane.column, 0).x);
    const float last_row = in_cell(lane.wanted.bottom - 1);
    float next_row = in_cell(lane.first_row);
    for_each_quad(lane, finish, [&](int row) CUIMG_ALWAYS_INLINE {
        SourcePosition positions[quad_pixels];
        const auto find = [&](MapKind kind) CUIMG_ALWAYS_INLINE {
            CUIMG_UNROLL
            for (int i = 0; i < quad_pixels; ++i) {
                if constexpr (After::any) {
                    const PixelPlace place = after.source_of(lane.nearest_wanted(lane.column, row + i));
                    const CellMap& map = plan.map_at(place);
                    positions[i] = {map.anchor, map.offset(kind, in_cell(place.x), in_cell(place.y))};
                } else {
                    positions[i] = {first_map.anchor,
                                    first_map.offset(kind, column, fminf(next_row, last_row))};
                    next_row += 1;
                }
            }
        };
        first_map.kind == MapKind::affine ? find(MapKind::affine) : find(MapKind::projective);
        FirstTap taps[quad_pixels];
        CUIMG_UNROLL
        for (int i = 0; i < quad_pixels; ++i)
            taps[i] = FirstTap::at(positions[i].anchor, TapPosition<Method>(positions[i].offset));
        return pixels.from_box(taps);
    });
}

// Calls `finish(target, quad)` for each of the lane's quads. `after` are the moves after the warp.
template <class Method, class Source, class After, class Finish>
CUIMG_DEVICE void gather(const PatchGrid& grid, u32 patch, const Source& source,
                         const MatrixWarp<Method>& warp, const After& after, const Finish& finish) {
    auto& plan = plan_of_block<CellPlan<After::any ? 4 : 2>>();
    const PatchLane lane(grid, patch, after);
    constexpr bool has_plain_rows = Source::has_rows && !Source::Chain::any && !After::any;
    const bool prefetches_before_plan = has_plain_rows && warp.matrix.stored == nullptr;
    if (threadIdx.x < warp_size) {
        if (warp.matrix.stored != nullptr) wait_for_previous_kernel();
        plan_cells<Method>(lane, source, warp.input, warp.matrix.get(), after, plan);
    } else if constexpr (has_plain_rows) {
        if (prefetches_before_plan) prefetch_before_plan(lane, grid.columns, source, warp.matrix.given);
    }
    __syncthreads();
    // A thread has many quads of this box and loads few at once, so a block that starts late prefetches too.
    if (!prefetches_before_plan || should_prefetch(source.limits)) prefetch_box(source, plan.taps.box);
    start_reading(source.limits);
    plan.taps.has_all_taps() ? warp_with_box<Method>(lane, source, warp.input, plan, after, finish)
                             : warp_without_box<Method>(lane, source, warp.input, plan, after, finish);
}

}  // namespace cuimg::kernels
