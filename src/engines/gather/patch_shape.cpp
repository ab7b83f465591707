#include "src/engines/gather/patch_shape.hpp"

#include <algorithm>
#include <cmath>

namespace cuimg {
namespace {

struct GatherTuning {
    static constexpr int most_box_bytes = 44 << 10;
    // Shared memory limits the blocks on a multiprocessor, so one with a larger box needs more warps.
    static constexpr int box_bytes_per_warp = 6 << 10;
    // Without a known scale, a cell's box has room for a turn by any angle at the same scale.
    static constexpr int unknown_box_side = 48;
    // Where a warp's boxes are too large, those of patches that are all border may still fit in this.
    static constexpr int least_cell_box_bytes = 4 << 10;
    // A warp with more rows shares its start among more pixels, but there must be enough to fill the GPU.
    static constexpr int wanted_warps_per_multiprocessor = 13;
    static constexpr int most_rows_per_warp = 16;
};

// With a warp for each part of the patch, and no shared memory but the box.
PatchShape shape_of(Size size, int rows_per_warp, int box_room) {
    return {size, rows_per_warp, size.width / kernels::warp_size * (size.height / rows_per_warp), box_room,
            box_room};
}

// An upper bound. Either side may be the one that is widened to whole quads.
int box_bytes_for(const GatherJob& job, int columns, int rows) {
    constexpr int widening = kernels::most_box_widening;
    const int stride = kernels::slot_stride(columns + (job.transposes_before ? 0 : widening),
                                            kernels::slot_bytes(job.pixel_bytes), kernels::vector_bytes);
    const bool may_be_wide = job.spread.kind != TapSpread::Kind::resize && job.pixel_bytes > 2;
    return (may_be_wide ? kernels::round_up(stride, kernels::all_banks_bytes)
                        : stride + kernels::vector_bytes) *
           (rows + (job.transposes_before ? widening : 0));
}

// The box for a patch of this size.
Size box_for(const GatherJob& job, Size patch) {
    const TapSpread& spread = job.spread;
    if (job.transposes_after) std::swap(patch.width, patch.height);
    const auto side = [&](int axis) {
        constexpr double too_long = 1000;
        const double reach =
            spread.per_column.at(axis) * (patch.width - 1) + spread.per_row.at(axis) * (patch.height - 1);
        // Each end may be rounded outwards.
        return static_cast<int>(reach < too_long ? std::ceil(reach) : too_long) + spread.taps + 1;
    };
    return {side(0), side(1)};
}

// Shrinking reads few pixels twice. So if the source only loads, a box pays just where it fills from aligned
// rows, and then saves narrow loads.
bool shrinks_faster_without_box(const GatherJob& job) {
    const TapSpread& spread = job.spread;
    const bool shrinks =
        spread.kind == TapSpread::Kind::resize && spread.per_column[0] * spread.per_row[1] > 1;
    if (!shrinks || spread.taps == 1 || job.source_has_steps || job.is_turned()) return false;
    return !job.is_aligned() || (spread.reads_all_pixels && job.pixel_bytes >= kernels::word_bytes);
}

// The bytes for the boxes of such patches, or 0 if they are better without.
int room_for(const GatherJob& job, Size patch) {
    const TapSpread& spread = job.spread;
    if (job.longest_side > kernels::longest_boxed_side || shrinks_faster_without_box(job)) return 0;
    if (!spread.is_known) {
        const int side = GatherTuning::unknown_box_side + spread.taps;
        return std::min(box_bytes_for(job, side + patch.width - kernels::map_cell_side, side),
                        GatherTuning::most_box_bytes);
    }
    // A pixel of a box costs about half of what a tap without one does, and less if it is a byte. Loads of
    // wide pixels are fast without one.
    const auto [columns, rows] = box_for(job, patch);
    const bool is_wide = job.pixel_bytes > 2 * kernels::word_bytes && !job.source_has_steps &&
                         spread.kind == TapSpread::Kind::resize;
    const int least_for_one_tap = job.pixel_bytes == 1 || spread.kind != TapSpread::Kind::resize ? 3 : 2;
    const int most_pixels_each = is_wide ? 2 : std::max(2 * spread.taps * spread.taps, least_for_one_tap);
    if (!spread.reads_all_pixels && columns * rows > most_pixels_each * patch.width * patch.height) return 0;
    const int bytes = box_bytes_for(job, columns, rows);
    return bytes <= GatherTuning::most_box_bytes ? bytes : 0;
}

// Whether the GPU has warps enough if each takes so many rows.
bool fills_gpu(const GatherJob& job, const gpu::Capacity& capacity, int rows_per_warp) {
    const auto pixels = kernels::s64{job.wanted.width} * job.wanted.height;
    return rows_per_warp == kernels::quad_pixels ||
           pixels / (rows_per_warp * kernels::warp_size) >=
               GatherTuning::wanted_warps_per_multiprocessor * capacity.multiprocessors;
}

// Wide patches have long rows in memory, unless they are turned.
int columns_for_resize(const GatherJob& job) {
    if (job.is_turned()) return kernels::warp_size;
    constexpr int least_rows = 2 * kernels::quad_pixels;
    const auto is_too_wide = [&](int columns) {
        constexpr double most_lanes_per_pixel = 1.2;
        return static_cast<double>(kernels::round_up<kernels::s64>(job.wanted.width, columns)) >
                   most_lanes_per_pixel * job.wanted.width ||
               (room_for(job, {columns, least_rows}) == 0 &&
                room_for(job, {kernels::warp_size, least_rows}) != 0);
    };
    int columns = kernels::most_patch_columns / (job.spread.taps == 1 && !job.sink_has_loads ? 1 : 2);
    while (columns > kernels::warp_size && is_too_wide(columns)) columns /= 2;
    return columns;
}

int rows_for_resize(const GatherJob& job, int columns, int rows_per_warp) {
    if (job.is_turned()) return kernels::most_patch_rows;
    if (job.sink_has_loads) return 4 * rows_per_warp;
    // A taller patch computes fewer of the source's rows twice.
    const bool is_tall = columns == kernels::warp_size || (job.source_has_steps && job.spread.taps > 1);
    return std::max(is_tall ? 2 * rows_per_warp : rows_per_warp, 2 * kernels::quad_pixels);
}

PatchShape shape_for_resize(const GatherJob& job, const gpu::Capacity& capacity) {
    const int columns = columns_for_resize(job);
    // A warp waits for the sink's loads once for each quad, so more warps with fewer quads each are faster.
    const bool wants_few_rows = job.is_turned() || job.sink_has_loads;
    for (int rows = GatherTuning::most_rows_per_warp / (wants_few_rows ? 2 : 1);; rows /= 2) {
        const Size size{columns, rows_for_resize(job, columns, rows)};
        const PatchShape shape = shape_of(size, rows, room_for(job, size));
        // Without a box, each quad waits for memory in turn.
        const bool suits_memory = shape.box_room == 0
                                      ? rows < GatherTuning::most_rows_per_warp &&
                                            room_for(job, {columns, 2 * kernels::quad_pixels}) == 0
                                      : shape.box_room <= shape.warps * GatherTuning::box_bytes_per_warp;
        if (rows == kernels::quad_pixels || (suits_memory && fills_gpu(job, capacity, rows))) return shape;
    }
}

PatchShape shape_for_warp(const GatherJob& job, const gpu::Capacity& capacity) {
    constexpr int side = kernels::map_cell_side;
    const int room = job.longest_side > kernels::longest_boxed_side
                         ? 0
                         : std::max(room_for(job, {side, side}), GatherTuning::least_cell_box_bytes);
    if (job.spread.kind == TapSpread::Kind::table)
        return shape_of({side, side}, kernels::remap_rows_per_warp, room);
    int rows = GatherTuning::most_rows_per_warp;
    const int room_for_two = job.has_moves_after ? 0 : room_for(job, {2 * side, side});
    if (room_for_two != 0 && fills_gpu(job, capacity, rows))
        return shape_of({2 * side, side}, rows, room_for_two);
    if (room > side / rows * GatherTuning::box_bytes_per_warp || room_for(job, {side, side}) == 0) rows /= 2;
    while (!fills_gpu(job, capacity, rows)) rows /= 2;
    return shape_of({side, side}, rows, room);
}

// The first pass may have work for more warps than the patch has.
PatchShape shape_for_two_passes(const GatherJob& job, const gpu::Capacity& capacity) {
    const TapSpread& spread = job.spread;
    const Size size = job.transposes_after ? Size{spread.patch_rows, kernels::warp_size}
                                           : Size{kernels::warp_size, spread.patch_rows};
    const kernels::u32 patches =
        kernels::PatchGrid::of(bounds_of(job.wanted), size.width, size.height, size.height).patches;
    const int warps = patches <= static_cast<kernels::u32>(capacity.multiprocessors * capacity.blocks)
                          ? kernels::most_gather_warps
                          : spread.warps;
    return {size, std::max(size.height / warps, kernels::quad_pixels), warps, spread.box_room,
            spread.shared_bytes};
}

}  // namespace

PatchShape patch_shape_for(const GatherJob& job, const gpu::Capacity& capacity) {
    if (job.spread.kind == TapSpread::Kind::resize) return shape_for_resize(job, capacity);
    return job.spread.kind == TapSpread::Kind::two_passes ? shape_for_two_passes(job, capacity)
                                                          : shape_for_warp(job, capacity);
}

}  // namespace cuimg
