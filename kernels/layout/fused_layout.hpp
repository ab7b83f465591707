// How the fused kernels deal an image out to warps.
#pragma once

#include "kernels/core/border.hpp"
#include "kernels/layout/pointwise_layout.hpp"

namespace cuimg::kernels {

struct FusedTuning {
    // Of registers, for the rows that a lane's window holds. On an H100, half as many make a 5x5 blur 20%
    // slower at 8K.
    static constexpr int window_bytes = 384;

    // What the warps of a multiprocessor are loading at once. More warps mean shorter bands and more halo: on
    // an H100, 30 KB is 3% slower.
    static constexpr int bytes_in_flight = 24 << 10;

    // A band's rows, for each row of its halo.
    static constexpr int least_rows_per_halo = 2;
    static constexpr int most_rows_per_halo = 24;
};

inline constexpr int max_fused_inputs = 8;

// A lane gets its halo from its two neighbours alone.
inline constexpr int max_fused_window = 7;
static_assert(max_fused_window / 2 <= pixel_group);

// An operand's number within a kernel: the image so far, or from 1 on, one that the kernel loads.
inline constexpr int so_far = 0;
inline constexpr int no_mask = -1;

struct FusedImages {
    InputRows inputs[max_fused_inputs];
    OutputRows outputs[max_planes];
};

struct FusedPointwiseArguments {
    RunGrid grid;
    FusedImages images;
};

// Around a filter, the last two lanes only compute the halo of the others.
inline constexpr int output_lanes = warp_size - 2;

// The outputs of one warp.
struct Band {
    int x;
    int pixels;
    int y;
    int rows;
};

struct BandGrid {
    int width;
    int height;
    int band_rows;
    u32 bands_per_row;

    // Taller bands waste less on their halo, but they must fill the GPU, and in whole waves of so many warps.
    CUIMG_FN static BandGrid of(int width, int height, int lane_pixels, int halo_rows, int wave_warps) {
        const u32 bands_per_row = divide_rounding_up<u32>(width, output_lanes * lane_pixels);
        const u32 halo = greater(halo_rows, 2);
        const u32 for_one_wave = divide_rounding_up<u32>(height, greater(wave_warps / bands_per_row, 1U));
        const u32 waves = divide_rounding_up(for_one_wave, FusedTuning::most_rows_per_halo * halo);
        const u32 rows =
            greater(divide_rounding_up(for_one_wave, waves), FusedTuning::least_rows_per_halo * halo);
        return {width, height, static_cast<int>(rows), bands_per_row};
    }
    CUIMG_FN u32 blocks() const { return bands_per_row * divide_rounding_up<u32>(height, band_rows); }

    CUIMG_FN Band band(u32 index, int lane_pixels) const {
        const u32 row = index / bands_per_row;
        const int x = static_cast<int>(index - row * bands_per_row) * output_lanes * lane_pixels;
        const int y = static_cast<int>(row) * band_rows;
        return {x, lesser(width - x, output_lanes * lane_pixels), y, lesser(height - y, band_rows)};
    }
};

// What one lane does to load a row of a band, with a lane's pixels more on either side.
struct BandRow {
    // What lies inside the image is one run.
    int first_pixel;
    int pixels;

    // Which of the run's packets is the lane's; -1 is before its start. The last lane has the left halo, so
    // that the lanes form a ring with the outputs first.
    int packet;
    int pixels_inside;  // Of that packet.

    // Four lanes fetch one pixel past an edge, a channel each.
    s64 border_source;  // Its x in the image, or `outside` if there is nothing to fetch.
    int border_place;   // Its x in the run.

    CUIMG_FN static BandRow of(const Band& band, int width, int lane_pixels, int radius, BorderRule rule,
                               int lane) {
        const int first = band.x == 0 ? 0 : band.x - lane_pixels;
        const s64 end = s64{band.x} + (output_lanes + 1) * lane_pixels;
        const auto pixels = static_cast<int>(lesser<s64>(end, width) - first);
        const int packet = (lane + 1) % warp_size - (band.x == 0 ? 1 : 0);

        const int distance = lane / 8;
        const bool left = lane % 8 < 4;
        const s64 x = left ? -1 - distance : s64{width} + distance;
        const bool needed = distance < radius && (left ? band.x == 0 : x < end);
        return {first,
                pixels,
                packet,
                packet < 0 ? 0 : clamp(pixels - packet * lane_pixels, 0, lane_pixels),
                needed ? border_index(x, width, rule) : outside,
                needed ? static_cast<int>(x - first) : 0};
    }
};

struct FusedStencilArguments {
    BandGrid grid;
    FusedImages images;  // The inputs of the steps before the filter come first.
    Borders borders;
};

}  // namespace cuimg::kernels
