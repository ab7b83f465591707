// The index arithmetic of the pointwise engine and the general filter engine, checked without a GPU.
#include <gtest/gtest.h>

#include <array>
#include <random>
#include <vector>

#include "kernels/engines/general_filter/layout.hpp"
#include "kernels/engines/pointwise/layout.hpp"

namespace cuimg::kernels {
namespace {

// How often the lanes of a warp move each byte of a run.
std::vector<int> moves_of(const RunParts& parts, int bytes) {
    std::vector<int> moves(bytes);
    for (int vector = 0; vector < parts.vectors; ++vector) {
        EXPECT_EQ((parts.skew + parts.vector_offset(vector)) % vector_bytes, 0);
        for (int i = 0; i < vector_bytes; ++i) ++moves.at(parts.vector_offset(vector) + i);
    }
    for (int lane = 0; lane < warp_size; ++lane) {
        if (parts.fringe_offset(lane) != RunParts::no_byte) ++moves.at(parts.fringe_offset(lane));
    }
    return moves;
}

TEST(RunParts, MoveEveryByteOnceAndNoOther) {
    alignas(vector_bytes) const std::array<u8, vector_bytes> start{};
    for (const u8& first : start) {
        for (int bytes = 1; bytes <= 100; ++bytes) {
            ASSERT_EQ(moves_of(RunParts(&first, bytes), bytes), std::vector<int>(bytes, 1));
        }
    }
}

TEST(RunGrid, CoversEachRowInOrder) {
    constexpr int run_elements = 512;
    for (const u64 width : {1ULL, 511ULL, 512ULL, 513ULL, 5'000'000'000ULL}) {
        const RunGrid grid = RunGrid::of(width, 3, run_elements);
        ASSERT_GE(u64{grid.blocks()} * PointwiseTuning::warps_per_block, grid.runs);
        u64 covered = 0;
        for (u32 index = 0; index < grid.runs; ++index) {
            const kernels::Run run = locate_run(grid, index, run_elements);
            if (run.y * width + run.first_element != covered || run.first_element + run.elements > width) {
                FAIL() << "run " << index;
            }
            covered += run.elements;
        }
        EXPECT_EQ(covered, 3 * width);
    }
}

TEST(RunSelection, FindsThePixelOfEverySample) {
    std::mt19937 random(1);
    std::array<u8, 2000> mask{};
    for (u8& pixel : mask) pixel = static_cast<u8>(random() % 3);
    for (int trial = 0; trial < 20000; ++trial) {
        const int channels = 1 + trial % 4;
        const AlphaRule alpha = channels == 4 && random() % 2 == 0 ? AlphaRule::leave : AlphaRule::process;
        const auto run_start = static_cast<int>(random() % 300);
        const auto first = static_cast<int>(random() % 600);
        const RunSelection selection({{mask.data(), 1000}, channels, alpha}, 1, run_start);
        const int sample = run_start + first;
        ASSERT_EQ(selection.has(first),
                  mask.at(1000 + sample / channels) != 0 && (alpha != AlphaRule::leave || sample % 4 != 3));
        for (int i = 0; i < 16 && channels == 4; ++i)
            ASSERT_EQ((selection.colors_from(first) >> i & 1) != 0, (sample + i) % 4 != 3);
    }
}

TEST(Border, MapsIndicesFarOutside) {
    const auto around = [](int length, BorderRule rule) {
        std::vector<s64> indices;
        for (int i = -4; i < length + 4; ++i) indices.push_back(border_index(i, length, rule));
        return indices;
    };
    EXPECT_EQ(around(3, BorderRule::reflect101), (std::vector<s64>{0, 1, 2, 1, 0, 1, 2, 1, 0, 1, 2}));
    EXPECT_EQ(around(3, BorderRule::replicate), (std::vector<s64>{0, 0, 0, 0, 0, 1, 2, 2, 2, 2, 2}));
    EXPECT_EQ(around(3, BorderRule::reflect), (std::vector<s64>{2, 2, 1, 0, 0, 1, 2, 2, 1, 0, 0}));
    EXPECT_EQ(around(3, BorderRule::wrap), (std::vector<s64>{2, 0, 1, 2, 0, 1, 2, 0, 1, 2, 0}));
    EXPECT_EQ(around(1, BorderRule::reflect101), std::vector<s64>(9, 0));
    EXPECT_EQ(border_index(3, 3, BorderRule::constant), outside);
    EXPECT_EQ(border_sample(-1, 5, 3, BorderRule::reflect101).index, 5);
    EXPECT_EQ(border_sample(16, 5, 3, BorderRule::reflect101).index, 10);
    EXPECT_EQ(border_sample(-2, 5, 3, BorderRule::constant).channel, 1);
}

TEST(GeneralTile, FitsEveryWindowInSharedMemory) {
    for (int trial = 0; trial < max_window * max_window * 4; ++trial) {
        const WindowShape window{{1 + trial % max_window}, {1 + trial / max_window % max_window}};
        for (const int words_per_result : {0, 1, 2}) {
            const int channels = 1 + trial / (max_window * max_window);
            const int side = trial % 2 == 0 ? 1 : 10000;
            const FilterImages images{{}, side, side, {}, {{}, channels, AlphaRule::process},
                                      {}, side, side, {}};
            const auto tile = GeneralTileShape::of(images, window, words_per_result);
            ASSERT_GE(tile.rows, 8);
            ASSERT_LE(tile.bytes(window), GeneralFilterTuning::shared_bytes);
        }
    }
}

}  // namespace
}  // namespace cuimg::kernels
