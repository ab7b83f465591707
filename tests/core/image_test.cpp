#include <climits>

#include "tests/support/backend.hpp"
#include "tests/support/picture.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Images);

static_assert(!std::is_copy_constructible_v<Image> && std::is_nothrow_move_assignable_v<Image>);
static_assert(!std::is_convertible_v<const Image&, ImageView> &&
              !std::is_convertible_v<ConstImageView, ImageView>);

TEST_P(Images, AreContiguous) {
    const Image image({451, 3}, u8c3, memory());
    EXPECT_EQ(image.pitch(), 1353U);
    EXPECT_EQ(image.memory(), memory());
}

TEST_P(Images, MovingHandsThePixelsOver) {
    std::array<Image, 2> images{Picture::row(u8c1, {1, 2}).in(memory()),
                                Picture::row(u8c1, {3}).in(memory())};
    images[1] = std::move(images[0]);
    EXPECT_EQ(values_of(images[1]), (Values{1, 2}));
    EXPECT_TRUE(images[0].empty());
    EXPECT_EQ(images[0].data(), nullptr);

    Image& itself = images[1];
    images[1] = std::move(itself);
    EXPECT_EQ(values_of(images[1]), (Values{1, 2}));
}

TEST_P(Images, RefuseImpossibleSizesAtOnce) {
    EXPECT_TRUE(fails(ErrorCode::invalid_argument, "Image: size is -3x1", [] {
        Image({-3, 1}, u8c1, memory());
    }));
    EXPECT_TRUE(fails(ErrorCode::invalid_argument, "over the limit", [] {
        Image({INT_MAX, INT_MAX}, f32c3, memory());
    }));
}

TEST(Scalar, HoldsAtMostFourValues) {
    const int green = 20;
    Scalar scalar{0, green, 0.5F};
    scalar.push_back(4);
    EXPECT_EQ(Values(scalar.begin(), scalar.end()), (Values{0, 20, 0.5, 4}));
    EXPECT_TRUE(fails(ErrorCode::invalid_argument, "at most 4", [&] { scalar.push_back(5); }));
}

}  // namespace
}  // namespace cuimg::test
