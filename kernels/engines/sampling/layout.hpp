// How the sampling engine divides its outputs among blocks.
#pragma once

#include "kernels/engines/shared/run.hpp"

namespace cuimg::kernels {

struct SamplingTuning {
    static constexpr int warps_per_block = 4;
    // A squarer patch has fewer taps to work out. On an H100, 2 warps across are up to 19% slower on aligned
    // images, and 4 up to 25%. On an H200, eight warps, two across, speed up planar tensors of odd widths by
    // up to 17%, and slow down most other tensors by 2 to 5%.
    static constexpr int warps_across = 1;
    static constexpr int warps_down = warps_per_block / warps_across;
    static constexpr int patch_width = warps_across * warp_size;

    // A tall patch works out fewer taps for each pixel, but there must be enough of them to fill the GPU: on
    // an H200, they are up to 60% slower at 720p.
    static constexpr int short_patch_height = 16;
    static constexpr int tall_patch_height = 32;
    static constexpr u32 least_tall_patches = 1800;
};

// The output pixels that one block makes. Each lane has a few rows of one column.
struct Patch {
    int plane;
    int x;
    int y;
};

struct PatchGrid {
    // Of all planes together, so that 32 bits can count the patches.
    static constexpr s64 most_pixels = s64{1} << 38;

    int width;
    int height;
    int patch_height;
    u32 patches_per_row;
    u32 patches_per_plane;
    u32 patches;

    CUIMG_FN static PatchGrid of(int width, int height, int planes,
                                 int patch_height = SamplingTuning::short_patch_height) {
        const u32 per_row = divide_rounding_up<u32>(width, SamplingTuning::patch_width);
        const u32 per_plane = per_row * divide_rounding_up<u32>(height, patch_height);
        return {width, height, patch_height, per_row, per_plane, per_plane * planes};
    }

    CUIMG_FN Patch patch(u32 index) const {
        const u32 plane = index < patches_per_plane ? 0 : index / patches_per_plane;
        const u32 in_plane = index - plane * patches_per_plane;
        const u32 row = in_plane / patches_per_row;
        return {static_cast<int>(plane),
                static_cast<int>((in_plane - row * patches_per_row) * SamplingTuning::patch_width),
                static_cast<int>(row * patch_height)};
    }
};

}  // namespace cuimg::kernels
