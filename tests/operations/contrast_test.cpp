// opencv_objects_test.cpp holds both operations to OpenCV's bytes.
#include <algorithm>
#include <numeric>

#include "tests/support/masks.hpp"
#include "tests/support/rounds.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Contrast);

// Its histogram differs from place to place.
Picture shaded(Size size, std::mt19937& random) {
    const int noise = one_of(random, {1, 20, 255});
    return picture_from(size, u8c1, [&](int x, int y, int /*c*/) {
        return (x + 2 * y) / 9 % 200 + between(random, 0, noise);
    });
}

TEST_P(Contrast, EqualisingMapsAValueToItsRank) {
    std::mt19937 random = next_generator();
    for (int trial = 0; trial < 20 * rounds(); ++trial) {
        const Picture image = shaded(trial == 0 ? Size{1300, 700} : random_mask_size(random), random);
        std::array<float, 256> through{};
        for (const double value : image.values) ++through.at(static_cast<int>(value));
        const float darkest =
            *std::find_if(through.begin(), through.end(), [](float count) { return count > 0; });
        std::partial_sum(through.begin(), through.end(), through.begin());
        const Picture expected = picture_from(image.size, u8c1, [&](int x, int y, int c) {
            if (darkest == through.back()) return image.at(x, y, c);
            return double{(through.at(static_cast<int>(image.at(x, y, c))) - darkest) *
                          (255 / (through.back() - darkest))};
        });
        EXPECT_TRUE(
            moves_into(image, expected, memory(), random, [](auto src, auto dst) { equalize(src, dst); }));
    }
}

TEST_P(Contrast, EqualisingStartsAtBlackUnlessThereIsOneValue) {
    const auto equalized = [](const Values& values) {
        const Picture row = Picture::row(u8c1, values);
        return moved(row, row.size, memory(), [](auto src, auto dst) { equalize(src, dst); }).values;
    };
    EXPECT_EQ(equalized({10, 10, 20, 30}), (Values{0, 0, 128, 255}));
    EXPECT_EQ(equalized({77, 77}), (Values{77, 77}));
}

TEST_P(Contrast, ClaheReflectsAnUnevenGrid) {
    const Picture ramp = picture_from({8, 5}, u8c1, [](int x, int y, int /*c*/) { return 7 * x + 13 * y; });
    Values result = moved(ramp, ramp.size, memory(), [](auto src, auto dst) {
                        clahe(src, dst, {0, {2, 2}});
                    }).values;
    result.resize(8);
    EXPECT_EQ(result, (Values{17, 34, 68, 92, 107, 110, 114, 131}));
}

TEST_P(Contrast, ClaheGivesTheSameBytesOnAnyView) {
    std::mt19937 random = next_generator();
    for (int trial = 0; trial < 40 * rounds(); ++trial) {
        const Picture image = shaded(trial < 3 ? Size{1300, 700} : random_mask_size(random), random);
        const auto tiles = [&] { return trial < 3 ? trial + 1 : one_of(random, {1, 2, 8, 13, 40}); };
        const LocalContrast contrast{one_of(random, {0.0, 0.01, 2.0, 40.0, infinity}), {tiles(), tiles()}};
        const auto call = [&](ConstImageView src, ImageView dst) { clahe(src, dst, contrast); };
        EXPECT_TRUE(moves_into(image, moved(image, image.size, Memory::host, call), memory(), random, call))
            << trial;
    }
}

TEST_P(Contrast, RefusesWhatDoesNotFit) {
    Image gray({4, 4}, u8c1, memory());
    Image dst({4, 4}, u8c1, memory());
    const Image color({4, 4}, u8c3, memory());
    EXPECT_TRUE(
        fails(ErrorCode::unsupported_format, "src is u8c3; accepted: u8c1", [&] { equalize(color, dst); }));
    EXPECT_TRUE(fails(ErrorCode::overlap, "dst overlaps src", [&] { equalize(gray, gray); }));
    EXPECT_TRUE(fails(invalid, "clip_limit is -1", [&] { clahe(gray, dst, {-1}); }));
    EXPECT_TRUE(fails(invalid, "tiles is 0x8; accepted: 1 to 256", [&] { clahe(gray, dst, {2, {0, 8}}); }));
    EXPECT_TRUE(fails(invalid, "tiles is 8x257", [&] { Pipeline(u8c1).clahe({2, {8, 257}}); }));
    const ImageView huge(gray.data(), {1 << 16, 1 << 15}, 1 << 16, u8c1, memory());
    EXPECT_TRUE(fails(invalid, "up to 2^30 pixels", [&] { equalize(huge, huge); }));
}

}  // namespace
}  // namespace cuimg::test
