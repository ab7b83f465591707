// The strip arithmetic, with the CPU in the GPU's place.
#include "src/graph/run/strips.hpp"

#include <climits>

#include "tests/support/picture.hpp"
#include "tests/support/random_choice.hpp"

namespace cuimg::test {
namespace {

// Each output is the sum of all that was written to it, so one that two strips cover is wrong too.
Image strip_by_strip(const Pipeline& pipeline, const Image& src, const StripGrid& grid) {
    Image dst(src.size(), src.format(), Memory::host);
    fill(dst, 0);
    for (std::int64_t i = 0; i < grid.count(); ++i) {
        const Strip strip = grid[i];
        Image part(strip.size(), src.format(), Memory::host);
        Image result(strip.size(), src.format(), Memory::host);
        strip.for_each_piece([&](Rect from, Rect to) { copy(src.roi(from), part.roi(to)); });
        pipeline.run(part, result);
        accumulate(result.roi(strip.output_in_strip()), dst.roi(strip.output_in_image()));
    }
    return dst;
}

TEST(StripGrid, GivesTheBytesOfAWholeImageWithAnyMixOfBorders) {
    std::mt19937 random(5);
    for (int round = 0; round < 1500; ++round) {
        Pipeline pipeline(f32c1);
        Halo halo;
        for (int filters = between(random, 0, 3); filters > 0; --filters) {
            const Window window{between(random, 1, 6), between(random, 1, 6)};
            const Border border = up_to(random, Border::constant);
            pipeline.separable_filter(std::vector<float>(window.width, 1),
                                      std::vector<float>(window.height, 1), border);
            halo = {halo.columns + window.width / 2, halo.rows + window.height / 2,
                    halo.wraps || border == Border::wrap};
        }
        const Size size{between(random, 1, 24), between(random, 1, 24)};
        Picture picture = Picture::of(size, f32c1, {0});
        for (double& value : picture.values) value = between(random, 1, 200);
        const Image src = picture.in(Memory::host);
        Image whole(size, f32c1, Memory::host);
        pipeline.run(src, whole);

        const StripGrid grid(size, halo, {between(random, 3, 30), between(random, 1, 9)});
        ASSERT_TRUE(same(Picture::read(strip_by_strip(pipeline, src, grid)), Picture::read(whole)))
            << "round " << round;
    }
}

TEST(StripGrid, KeepsBothEdgesForAWrappedBorder) {
    const Cut top = Cut::around({0, 10}, 2, true, 100);
    EXPECT_EQ(top.inputs[0].length, 12);
    EXPECT_EQ(top.inputs[1].first, 98);
    EXPECT_EQ(top.output_offset(), 0);
    const Cut bottom = Cut::around({90, 10}, 2, true, 100);
    EXPECT_EQ(bottom.length(), 14);
    EXPECT_EQ(bottom.output_offset(), 4);
}

TEST(StripGrid, TakesWholeRowsOfAPhoto) {
    const Size second = StripGrid::of_about(350000, {3840, 2160}, {1, 1})[1].size();
    EXPECT_EQ(second.width, 3840);
    EXPECT_EQ(second.height, 91 + 2);
}

TEST(StripGrid, IsBoundedForAnyImage) {
    constexpr std::size_t pixels = 350000;
    for (const Size image :
         {Size{30000, 30000}, {INT_MAX, 1}, {1, INT_MAX}, {INT_MAX, 500}, {1000000, 1000000}}) {
        for (const Halo halo : {Halo{}, Halo{1, 1}, Halo{45, 45, true}}) {
            const StripGrid grid = StripGrid::of_about(pixels, image, halo);
            const Size middle = grid[grid.count() / 2].size();
            EXPECT_LE(static_cast<std::size_t>(middle.width) * middle.height, 3 * pixels);
            const Rect last = grid[grid.count() - 1].output_in_image();
            EXPECT_EQ((Size{last.x + last.width, last.y + last.height}), image);
        }
    }
}

}  // namespace
}  // namespace cuimg::test
