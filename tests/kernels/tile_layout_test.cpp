// The tile engine's index arithmetic, checked without a GPU.
#include <gtest/gtest.h>

#include <climits>
#include <map>
#include <set>
#include <vector>

#include "kernels/engines/tile/layout.hpp"

namespace cuimg::kernels {
namespace {

constexpr int seam_pixels = seam_for(max_tile_window / 2);

// Three channels, 24 samples a lane and one halo lane on each side: 240 pixels of output in a row.
constexpr TileShape color_tile{1, 3, 24, 1, 2, {3, 3}};
constexpr int tile_pixels = 240;

// How many blocks write each pixel.
std::vector<int> writers_of(const TileGrid& grid) {
    const int width = grid.x.length;
    std::vector<int> writers(static_cast<std::size_t>(width) * grid.y.length);
    for (u32 block = 0; block < grid.blocks(); ++block) {
        const TilePlace place = TilePlace::of(grid, block);
        const int left = static_cast<int>(place.column) * tile_pixels;
        EXPECT_TRUE(left < width && place.rows > 0);
        for (int y = place.y; y < place.y + place.rows; ++y) {
            for (int x = left; x < lesser(left + tile_pixels, width); ++x) ++writers.at(y * width + x);
        }
    }
    return writers;
}

TEST(TileGrid, CoversEveryPixelOnce) {
    for (const int width : {1, 239, 240, 241, 481}) {
        for (const int height : {1, 9, 10, 11, 97}) {
            const std::vector<int> writers = writers_of(TileGrid::of(width, height, color_tile, 10, 0));
            EXPECT_EQ(writers, std::vector<int>(writers.size(), 1)) << width << "x" << height;
        }
    }
}

TEST(TileGrid, ReachesTheEndOfTheWidestAndTheTallestImage) {
    const TileGrid widest = TileGrid::of(INT_MAX, 1, color_tile, 10, 0);
    EXPECT_EQ(TilePlace::of(widest, widest.blocks() - 1).column, (INT_MAX - 1) / tile_pixels);
    const EdgeDistances at_the_end =
        TilePlace::of(widest, widest.blocks() - 1).samples_to_edges(widest, color_tile);
    EXPECT_EQ(at_the_end.after, 3 * (INT_MAX % tile_pixels));
    EXPECT_FALSE(
        TilePlace::of(widest, widest.blocks() / 2).samples_to_edges(widest, color_tile).is_near(720, 720));
    const TileGrid tallest = TileGrid::of(1, INT_MAX, color_tile, 10, 0);
    const TilePlace last = TilePlace::of(tallest, tallest.blocks() - 1);
    EXPECT_EQ(last.y + last.rows, INT_MAX);
}

struct RowCase {
    int before;
    int after;
    int halo;
    int border;
};

// Whether each byte that a tile's row needs is written once, by vectors that stay inside the image's row.
bool fills_row(const RowCase& row, int skew, bool is_skewed) {
    constexpr int output_bytes = 128;
    const RowSpan span(row.before, row.after, output_bytes, row.halo, row.border, is_skewed);
    const int first = -lesser(row.halo, row.before + row.border);
    const int end = lesser(lesser(output_bytes, row.after) + row.halo, row.after + row.border);
    const int margin = round_up(row.halo, vector_bytes);

    std::map<int, int> writes;
    for (int offset = -margin - skew; offset <= output_bytes + margin - skew; offset += vector_bytes) {
        if (!span.loads_vector(offset)) continue;
        if (offset < -row.before || offset + vector_bytes > row.after) return false;
        for (int i = 0; i < vector_bytes; ++i) ++writes[offset + i];
    }
    for (int byte = 0; byte < span.fringe_bytes(); ++byte) {
        const int offset = span.fringe_offset(byte);
        if (offset < first || offset >= end) return false;
        if (!span.in_a_vector(offset, skew)) ++writes[offset];
    }
    for (int offset = first; offset < end; ++offset) {
        if (writes[offset] != 1) return false;
    }
    return true;
}

void expect_filled_at_any_skew(const RowCase& row) {
    SCOPED_TRACE(testing::Message() << row.before << " " << row.after << " " << row.halo << " "
                                    << row.border);
    EXPECT_TRUE(fills_row(row, 0, false));
    for (int skew = 0; skew < vector_bytes; ++skew) EXPECT_TRUE(fills_row(row, skew, true)) << skew;
}

TEST(RowSpan, FillsEveryRowOnceFromInsideTheImage) {
    for (const int before : {0, 128}) {
        for (int after = 1; after <= 180 && !HasFailure(); ++after) {
            for (const int halo : {1, 3, 16, 24, 33}) {
                for (const int border : {1, halo}) expect_filled_at_any_skew({before, after, halo, border});
            }
        }
    }
}

TEST(TileAxis, RepeatsTheImagePastTheSeam) {
    const TileAxis axis{10, seam_pixels};
    EXPECT_EQ(axis.source(-1), 9);
    EXPECT_EQ(axis.source(-seam_pixels - 1), 9);
    EXPECT_EQ(axis.source(-seam_pixels - 2), 8);
    EXPECT_EQ(axis.source(10 + seam_pixels + 1), 1);
    EXPECT_EQ(axis.source(10 + seam_pixels - 1), 9);
}

// A border's pixel must not overwrite a pixel of the image or of another border, and must copy the right one.
void expect_sound_border(const TileAxis& axis, int radius, BorderRule rule) {
    const int period = axis.length + axis.seam;
    const auto is_pixel = [&](int position) {
        const int index = axis.seam != 0 ? (position + period) % period : position;
        return index >= 0 && index < axis.length;
    };
    std::set<int> positions;
    for (int index = 0; index < axis.edges(); ++index) {
        const TileEdge edge = axis.edge(index, {0, axis.length}, 1);
        for (int depth = -radius; depth < 0; ++depth) {
            const int source = edge.at(axis.border_source(depth, rule));
            EXPECT_TRUE(positions.insert(edge.at(depth)).second);
            EXPECT_TRUE(is_pixel(source) && !is_pixel(edge.at(depth)));
            const int unwrapped = edge.inward > 0 ? depth : axis.length - 1 - depth;
            EXPECT_EQ(axis.source(source), border_index(unwrapped, axis.length, rule));
        }
    }
}

TEST(TileAxis, GivesEveryEdgeItsOwnBorder) {
    for (const BorderRule rule :
         {BorderRule::reflect101, BorderRule::replicate, BorderRule::reflect, BorderRule::wrap}) {
        for (int radius = 1; radius <= max_tile_window / 2; ++radius) {
            for (const int length : {1, 2, 3, 50}) expect_sound_border({length, 0}, radius, rule);
            expect_sound_border({50, seam_pixels}, radius, rule);
        }
    }
}

}  // namespace
}  // namespace cuimg::kernels
