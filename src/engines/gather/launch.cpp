#include "src/engines/gather/launch.hpp"

#include <algorithm>
#include <cmath>

#include "src/engines/gather/patch_shape.hpp"

namespace cuimg {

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

gpu::Launch plan_gather(const GatherJob& job, const gpu::Capacity& capacity,
                        kernels::GatherArguments& arguments, const void* settings) {
    const bool has_two_passes = job.spread.kind == TapSpread::Kind::two_passes;
    const bool has_matrix = job.spread.kind == TapSpread::Kind::matrix;
    const PatchShape shape = patch_shape_for(job, capacity);
    arguments.grid = kernels::PatchGrid::of(bounds_of(job.wanted), shape.size.width, shape.size.height,
                                            shape.rows_per_warp);
    const auto resident_blocks = static_cast<kernels::u32>(capacity.multiprocessors * capacity.blocks *
                                                           kernels::most_gather_warps / shape.warps);
    arguments.limits = {
        bounds_of(job.readable),
        job.source_halo.x + (job.source_alignment % kernels::word_bytes == 0 ? 0 : kernels::quad_pixels),
        job.source_halo.y, job.source.width, job.source.height, shape.box_room, job.is_aligned(),
        kernels::cache_line_bytes / job.source_pixel_bytes,
        // Only the first blocks can start early. But in two passes a thread has many quads, and loads few at
        // once.
        has_two_passes ? arguments.grid.patches : resident_blocks,
        // On an H100, the earlier signal costs the lanes recipe 6 us at 1080p, and saves 0.4 between two
        // warps.
        has_matrix && arguments.grid.patches <= resident_blocks};
    return {arguments.grid.patches, static_cast<unsigned>(shape.warps), &arguments, settings,
            static_cast<std::size_t>(shape.shared_bytes)};
}

}  // namespace cuimg
