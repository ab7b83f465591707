// How the sampling engine divides its outputs among warps.
#pragma once

#include "kernels/engines/shared/run.hpp"

namespace cuimg::kernels {

struct SamplingTuning {
    static constexpr int warps_per_block = 4;
    // On an H100, 8 rows are up to 6% slower, and 16 up to 10%.
    static constexpr int rows_per_warp = 4;
};

// The output pixels that one warp makes. Each lane has one column.
struct Patch {
    int plane;
    int x;
    int y;
    int rows;
};

struct PatchGrid {
    // Of all planes together, so that 32 bits can count the patches.
    static constexpr s64 most_pixels = s64{1} << 38;

    int width;
    int height;
    u32 patches_per_row;
    u32 patches_per_plane;
    u32 patches;

    CUIMG_FN static PatchGrid of(int width, int height, int planes) {
        const u32 per_row = divide_rounding_up<u32>(width, warp_size);
        const u32 per_plane = per_row * divide_rounding_up<u32>(height, SamplingTuning::rows_per_warp);
        return {width, height, per_row, per_plane, per_plane * planes};
    }
    CUIMG_FN u32 blocks() const { return divide_rounding_up<u32>(patches, SamplingTuning::warps_per_block); }

    CUIMG_FN Patch patch(u32 index) const {
        const u32 plane = index / patches_per_plane;
        const u32 in_plane = index - plane * patches_per_plane;
        const u32 row = in_plane / patches_per_row;
        const auto y = static_cast<int>(row * SamplingTuning::rows_per_warp);
        return {static_cast<int>(plane), static_cast<int>((in_plane - row * patches_per_row) * warp_size), y,
                lesser(height - y, int{SamplingTuning::rows_per_warp})};
    }
};

}  // namespace cuimg::kernels
