// The fused stencil kernel's index arithmetic.
#include "kernels/layout/fused_layout.hpp"

#include <gtest/gtest.h>

#include <climits>
#include <map>
#include <vector>

namespace cuimg::kernels {
namespace {

TEST(Bands, CoverEveryPixelOnce) {
    for (const int width : {1, 119, 120, 121, 481}) {
        for (const int height : {1, 4, 5, 97, 700}) {
            for (const int wave_warps : {1, 7, 2112}) {
                const BandGrid grid = BandGrid::of(width, height, 4, 2, wave_warps);
                std::vector<int> covered(static_cast<std::size_t>(width) * height);
                for (u32 index = 0; index < grid.blocks(); ++index) {
                    const Band band = grid.band(index, 4);
                    for (int i = 0; i < band.rows * band.pixels; ++i)
                        ++covered.at((band.y + i / band.pixels) * width + band.x + i % band.pixels);
                }
                EXPECT_EQ(covered, std::vector<int>(covered.size(), 1)) << width << "x" << height;
            }
        }
    }
}

TEST(Bands, FillWholeWaves) {
    EXPECT_EQ(BandGrid::of(7680, 4320, 16, 2, 2112).band_rows, 33);
    EXPECT_EQ(BandGrid::of(7680, 2 * 4320, 16, 2, 2112).band_rows, 33);
    const BandGrid widest = BandGrid::of(INT_MAX, 1, 4, 2, 2112);
    const Band last = widest.band(widest.blocks() - 1, 4);
    EXPECT_EQ(last.x + last.pixels, INT_MAX);
}

// Plays a warp: for each place in its run, the x of the pixel that lands there.
std::map<int, s64> staged_row(const Band& band, int width, int radius, BorderRule rule) {
    std::map<int, s64> staged;
    for (int lane = 0; lane < warp_size; ++lane) {
        const BandRow row = BandRow::of(band, width, pixel_group, radius, rule, lane);
        for (int i = 0; i < row.pixels; ++i) staged[i] = row.first_pixel + i;
        if (row.border_source != outside) staged[row.border_place] = row.border_source;
    }
    return staged;
}

void expect_windows(const Band& band, int width, int radius, BorderRule rule) {
    const std::map<int, s64> staged = staged_row(band, width, radius, rule);
    EXPECT_GE(staged.begin()->first, -pixel_group);
    EXPECT_LT(staged.rbegin()->first, warp_size * pixel_group);
    for (int offset = -radius; offset < band.pixels + radius; ++offset) {
        const int around_the_ring = offset + warp_size * pixel_group;
        const int pixel = around_the_ring % pixel_group;
        const BandRow row =
            BandRow::of(band, width, pixel_group, radius, rule, around_the_ring / pixel_group % warp_size);
        const bool is_constant = rule == BorderRule::constant && pixel >= row.pixels_inside;
        EXPECT_EQ(is_constant ? outside : staged.at(row.packet * pixel_group + pixel),
                  border_index(band.x + offset, width, rule))
            << "width " << width << ", x " << band.x + offset;
    }
}

TEST(Bands, GiveEveryOutputItsWindow) {
    for (const int width : {1, 2, 3, 5, 119, 120, 121, 122, 123, 124, 125, 240, 250}) {
        const BandGrid grid = BandGrid::of(width, 1, pixel_group, 2, 1);
        for (int rule = 0; rule <= static_cast<int>(BorderRule::constant); ++rule) {
            for (int radius = 0; radius <= max_fused_window / 2; ++radius) {
                for (u32 index = 0; index < grid.blocks(); ++index) {
                    expect_windows(grid.band(index, pixel_group), width, radius,
                                   static_cast<BorderRule>(rule));
                }
            }
        }
    }
}

}  // namespace
}  // namespace cuimg::kernels
