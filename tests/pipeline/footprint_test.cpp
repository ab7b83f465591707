// Footprints, against what the operations really read.
#include "src/graph/nodes/footprint.hpp"

#include <climits>

#include "tests/support/picture.hpp"
#include "tests/support/random_choice.hpp"

namespace cuimg::test {
namespace {

constexpr Size square{100, 100};

TEST(Footprint, OfAFilterIsTheRegionAndItsHaloInsideTheImage) {
    EXPECT_EQ(Footprint::of_filter(5, Border::replicate).input_for({0, 50, 10, 10}, square, square),
              (Rect{0, 48, 12, 14}));
    EXPECT_EQ(Footprint::of_filter(5, Border::wrap).input_for({0, 50, 10, 10}, square, square),
              (Rect{0, 48, 100, 14}));
    EXPECT_EQ(Footprint::same_pixel().input_for({1, 2, 3, 4}, square, square), (Rect{1, 2, 3, 4}));
    EXPECT_EQ(Footprint::whole_image().input_for({0, 0, 1, 1}, {1, 1}, square), (Rect{0, 0, 100, 100}));
}

TEST(Footprint, FollowsAChangeOfSize) {
    EXPECT_EQ(Footprint::around({}).input_for({10, 0, 5, 50}, {50, 50}, square), (Rect{20, 0, 10, 100}));
    EXPECT_EQ(Footprint::around({1, 1}).input_for({11, 0, 2, 1}, square, {50, 50}), (Rect{4, 0, 4, 2}));
    EXPECT_EQ(Footprint::around({3, 3}).input_for({INT_MAX - 1, 0, 1, 1}, {INT_MAX, 1}, {INT_MAX, 1}),
              (Rect{INT_MAX - 4, 0, 4, 1}));
}

TEST(Footprint, HoldsEveryPixelThatAFilterReads) {
    std::mt19937 random(3);
    for (int round = 0; round < 500; ++round) {
        const Size size{between(random, 1, 20), between(random, 1, 20)};
        const Window window{between(random, 1, 8), between(random, 1, 8)};
        const Border border = up_to(random, Border::constant);
        const Rect region{between(random, 0, size.width - 1), between(random, 0, size.height - 1), 1, 1};

        // Any read outside the footprint would find a 255.
        Image src(size, u8c1, Memory::host);
        Image dst(size, u8c1, Memory::host);
        fill(src, 255);
        fill(src.roi(Footprint::of_filter(window, border).input_for(region, size, size)), 0);
        dilate(src, dst, window, border);
        ASSERT_EQ(values_of(dst.roi(region)), Values{0}) << "round " << round;
    }
}

}  // namespace
}  // namespace cuimg::test
