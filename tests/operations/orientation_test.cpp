#include "tests/support/geometry_check.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Orientations);

struct Orientation {
    MovePixels call;
    bool swaps_axes;
    // Of the source.
    bool reverses_x;
    bool reverses_y;

    Picture of(const Picture& input) const {
        const int width = input.size.width;
        const int height = input.size.height;
        return picture_from(
            swaps_axes ? Size{height, width} : input.size, input.format, [&](int x, int y, int c) {
                if (swaps_axes) std::swap(x, y);
                return input.at(reverses_x ? width - 1 - x : x, reverses_y ? height - 1 - y : y, c);
            });
    }
};

std::vector<Orientation> all_orientations() {
    return {{[](auto src, auto dst) { flip(src, dst, Flip::left_right); }, false, true, false},
            {[](auto src, auto dst) { flip(src, dst, Flip::up_down); }, false, false, true},
            {[](auto src, auto dst) { flip(src, dst, Flip::both); }, false, true, true},
            {[](auto src, auto dst) { rotate(src, dst, Turn::half); }, false, true, true},
            {[](auto src, auto dst) { rotate(src, dst, Turn::clockwise); }, true, false, true},
            {[](auto src, auto dst) { rotate(src, dst, Turn::counterclockwise); }, true, true, false},
            {[](auto src, auto dst) { transpose(src, dst); }, true, false, false}};
}

TEST_P(Orientations, MoveEveryFormatOnAnyView) {
    std::mt19937 random(1);
    for (const Format format : all_formats()) {
        for (const Orientation& orientation : all_orientations()) {
            for (const Size size :
                 {random_size(random), Size{between(random, 1, 140), between(random, 1, 140)},
                  Size{64 * between(random, 1, 2), 64}}) {
                const Picture input = Picture::random(size, format, random);
                ASSERT_TRUE(moves_into(input, orientation.of(input), memory(), random, orientation.call))
                    << size.width << "x" << size.height << ", " << format.channels << " channels";
            }
        }
    }
}

TEST_P(Orientations, ClockwiseTakesTheTopLeftToTheTopRight) {
    const Picture turned = moved(Picture::of({3, 2}, u8c1, {1, 2, 3, 4, 5, 6}), {2, 3}, memory(),
                                 [](auto src, auto dst) { rotate(src, dst, Turn::clockwise); });
    EXPECT_EQ(turned.values, (Values{4, 1, 5, 2, 6, 3}));
}

TEST_P(Orientations, TransposeMoreRowsThanAGridHas) {
    constexpr int rows = 1108992;
    const Picture tall = picture_from({4, rows}, u8c1, [](int x, int y, int) { return (y + 64 * x) % 251; });
    Image wide({rows, 4}, u8c1, memory());
    transpose(tall.in(memory()), wide);
    EXPECT_EQ(values_of(wide.roi({rows - 1, 0, 1, 4})), (Values{73, 137, 201, 14}));
}

TEST_P(Orientations, RefuseToWorkInPlaceOrIntoAnotherSize) {
    const Picture digits = Picture::of({3, 3}, u8c1, {1, 2, 3, 4, 5, 6, 7, 8, 9});
    Image image = digits.in(memory());
    for (const Orientation& orientation : all_orientations()) {
        EXPECT_THROW(orientation.call(image, image), Error);
        EXPECT_TRUE(same(Picture::read(image), digits));
    }
    Image unturned({3, 2}, u8c1, memory());
    EXPECT_TRUE(fails(ErrorCode::size_mismatch, "2x3", [&] {
        transpose(image.roi({0, 0, 3, 2}), unturned);
    }));
}

}  // namespace
}  // namespace cuimg::test
