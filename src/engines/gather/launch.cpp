#include "src/engines/gather/launch.hpp"

#include <algorithm>
#include <cmath>

namespace cuimg {
namespace {

using kernels::PatchGrid;

struct GatherTuning {
    // A larger box would leave room for too few blocks on a multiprocessor.
    static constexpr int most_box_bytes = 24 << 10;
    // Without a known scale, a box has room for a turn by any angle at the same scale, or as much as it can.
    static constexpr int unknown_box_side = 48;
    static constexpr int most_cell_box_bytes = 46 << 10;
    // A warp with more rows shares its start among more pixels, but there must be enough to fill the GPU.
    static constexpr kernels::s64 wanted_warps = 8000;
    static constexpr int most_rows_per_warp = 16;
};

// An upper bound. Either side may be the one that is widened to whole quads.
int box_bytes_for(const GatherJob& job, int columns, int rows) {
    constexpr int widening = 2 * (kernels::quad_pixels - 1);
    const int stride = kernels::slot_stride(columns + (job.transposes_before ? 0 : widening),
                                            kernels::slot_bytes(job.pixel_bytes), kernels::vector_bytes);
    return (stride + kernels::vector_bytes) * (rows + (job.transposes_before ? widening : 0));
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

// The bytes for the boxes of such patches, or 0 if they are better without.
int room_for(const GatherJob& job, Size patch, int most_bytes) {
    const TapSpread& spread = job.spread;
    if (job.longest_side > kernels::longest_boxed_side) return 0;
    if (!spread.is_known) {
        const int side = GatherTuning::unknown_box_side + spread.taps;
        return std::min(box_bytes_for(job, side, side), most_bytes);
    }
    // A pixel of a box costs about half of what a tap without one does.
    const auto [columns, rows] = box_for(job, patch);
    const int most_pixels_each =
        std::max(2 * spread.taps * spread.taps, spread.kind == TapSpread::Kind::resize ? 2 : 3);
    if (!spread.reads_all_pixels && columns * rows > most_pixels_each * patch.width * patch.height) return 0;
    const int bytes = box_bytes_for(job, columns, rows);
    return bytes <= most_bytes ? bytes : 0;
}

// Of the first patch whose box fits. If none does, it is a small one.
std::pair<Size, int> patch_and_room(const GatherJob& job) {
    if (job.spread.kind == TapSpread::Kind::two_passes)
        return {{kernels::warp_size, job.spread.patch_rows}, job.spread.box_room};
    if (job.spread.kind != TapSpread::Kind::resize) {
        const Size cell{kernels::map_cell_side, kernels::map_cell_side};
        const bool is_wide = job.pixel_bytes > kernels::word_bytes;
        return {cell, room_for(job, cell,
                               is_wide ? GatherTuning::most_cell_box_bytes : GatherTuning::most_box_bytes)};
    }
    const auto pixels = kernels::s64{job.wanted.width} * job.wanted.height;
    for (const Size patch : {Size{64, 32}, Size{32, 32}, Size{32, 16}}) {
        constexpr int least_patches = 1000;
        if (patch.height > 16 && pixels / (patch.width * patch.height) < least_patches) continue;
        if (const int room = room_for(job, patch, GatherTuning::most_box_bytes)) return {patch, room};
    }
    return {{32, 16}, 0};
}

int rows_per_warp_for(const GatherJob& job, Size patch, int box_room) {
    if (job.spread.kind == TapSpread::Kind::two_passes) return kernels::quad_pixels;
    if (job.spread.kind == TapSpread::Kind::table) return kernels::remap_rows_per_warp;
    const auto warps_with = [&](int rows) {
        return patch.width / kernels::warp_size * (patch.height / rows);
    };
    const auto pixels = kernels::s64{job.wanted.width} * job.wanted.height;
    // Shared memory limits the blocks on a multiprocessor, so one with a large box needs more warps.
    constexpr int box_bytes_per_warp = 5 << 10;
    int rows = std::min(GatherTuning::most_rows_per_warp, patch.height / 2);
    while (rows > kernels::quad_pixels &&
           warps_with(rows / 2) * kernels::warp_size <= kernels::most_gather_threads &&
           (pixels / (rows * kernels::warp_size) < GatherTuning::wanted_warps || box_room == 0 ||
            box_room > warps_with(rows) * box_bytes_per_warp))
        rows /= 2;
    return rows;
}

}  // namespace

TapSpread TapSpread::of_resize(Size input, Size output, int taps, bool reads_all_pixels) {
    const double x = static_cast<double>(input.width) / output.width;
    const double y = static_cast<double>(input.height) / output.height;
    // An area's last pixel covers as many more as it is long.
    return {Kind::resize,
            true,
            {x, 0},
            {0, y},
            reads_all_pixels ? static_cast<int>(std::min(std::ceil(std::max(x, y)), 1000.0)) : taps,
            reads_all_pixels};
}

TapSpread TapSpread::of_matrix(const kernels::GivenOrStored<kernels::MapMatrix>& matrix, int taps) {
    const auto& rows = matrix.given.rows;
    return {Kind::matrix,
            matrix.stored == nullptr && matrix.given.kind == kernels::MapKind::affine,
            {std::abs(rows[0][0]), std::abs(rows[1][0])},
            {std::abs(rows[0][1]), std::abs(rows[1][1])},
            taps};
}

gpu::Launch plan_gather(const GatherJob& job, kernels::GatherArguments& arguments, const void* settings) {
    const auto [patch, room] = patch_and_room(job);
    arguments.grid =
        PatchGrid::of(bounds_of(job.wanted), patch.width, patch.height, rows_per_warp_for(job, patch, room));
    arguments.limits = {
        bounds_of(job.readable), job.source_halo.x + (job.source_is_aligned ? 0 : kernels::quad_pixels),
        job.source_halo.y,       job.source.width,
        job.source.height,       room};
    // Its first pass has work for more warps than the patch has.
    if (job.spread.kind == TapSpread::Kind::two_passes)
        return {arguments.grid.patches, kernels::most_gather_threads / kernels::warp_size, &arguments,
                settings, static_cast<std::size_t>(job.spread.shared_bytes)};
    return {arguments.grid.patches, static_cast<unsigned>(arguments.grid.warps()), &arguments, settings,
            static_cast<std::size_t>(room)};
}

}  // namespace cuimg
