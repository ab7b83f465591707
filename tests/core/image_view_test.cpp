#include <climits>
#include <cstdint>

#include "tests/support/backend.hpp"
#include "tests/support/exact.hpp"
#include "tests/support/random_choice.hpp"
#include "tests/support/rounds.hpp"

namespace cuimg::test {
namespace {

auto viewing(const void* data, Size size, std::size_t pitch, Format format) {
    return [=] { return ConstImageView(data, size, pitch, format, Memory::host); };
}

TEST(ImageView, RefusesWhatCannotBeAnImage) {
    alignas(4) const std::array<char, 64> bytes{};
    EXPECT_TRUE(fails(invalid, "size is -1x2", viewing(bytes.data(), {-1, 2}, 8, u8c1)));
    EXPECT_TRUE(fails(invalid, "data is null", viewing(nullptr, {1, 2}, 8, u8c1)));
    EXPECT_TRUE(fails(invalid, "pitch is 8 bytes, but a row of 3 u8c3 pixels takes 9",
                      viewing(bytes.data(), {3, 2}, 8, u8c3)));
    EXPECT_TRUE(fails(invalid, "must be a multiple of 2", viewing(bytes.data(), {3, 2}, 7, s16c1)));
    EXPECT_TRUE(fails(invalid, "aligned to its sample type", viewing(&bytes[2], {1, 1}, 4, f32c1)));
    EXPECT_TRUE(fails(invalid, "over the limit", viewing(bytes.data(), {1, 3}, SIZE_MAX / 2 + 1, u8c1)));
    EXPECT_TRUE(fails(invalid, "type is 9", viewing(bytes.data(), {1, 1}, 8, {static_cast<Type>(9), 1})));
    EXPECT_TRUE(
        fails(ErrorCode::unsupported_format, "5 channels", viewing(bytes.data(), {1, 1}, 8, {Type::u8, 5})));
}

TEST(ImageView, IsMadeOfExactlyTheArgumentsThatDescribeAnImage) {
    std::mt19937 random = next_generator();
    alignas(4) const std::array<char, 8> bytes{};
    const auto any_side = [&] {
        return one_of(random, {INT_MIN, -1, 0, 1, 2, 3, 1 << 20, 1 << 30, INT_MAX});
    };
    for (int trial = 0; trial < 20000 * rounds(); ++trial) {
        const int offset = one_of(random, {0, 0, 1, 2, 4});
        const void* data = chance(random, 8) ? nullptr : &bytes.at(offset);
        const Size size{any_side(), any_side()};
        const Format format{up_to(random, Type::f32), between(random, 0, 5)};
        const auto sample = static_cast<int>(sample_bytes(format.type));
        const Big row = Big{size.width} * sample * format.channels;
        const auto pitch = static_cast<std::size_t>(
            one_of<Big>(random, {row, row, row - 1, row + 1, row + 4, 0, -row, Big{1} << 40, Big{1} << 63}));

        const bool has_pixels = size.width > 0 && size.height > 0;
        const bool rows_fit = data != nullptr && offset % sample == 0 && pitch >= row &&
                              pitch % sample == 0 && (Big{size.height} - 1) * pitch + row <= max_image_bytes;
        const bool is_sound = size.width >= 0 && size.height >= 0 && format.channels >= 1 &&
                              format.channels <= 4 && (!has_pixels || rows_fit);
        const auto view = viewing(data, size, pitch, format);
        ASSERT_EQ(fails(invalid, "", view) || fails(ErrorCode::unsupported_format, "", view), !is_sound)
            << "trial " << trial;
    }
}

TEST(ImageView, ANegativePitchIsCalledThat) {
    const std::uint8_t pixel = 0;
    EXPECT_TRUE(fails(
        ErrorCode::invalid_argument, "ConstImageView: pitch is -1800 bytes; it must not be negative", [&] {
            ConstImageView(&pixel, {600, 2}, static_cast<std::size_t>(-1800), u8c3, Memory::host);
        }));
}

TEST(ImageView, ARegionKeepsItsParentsPitch) {
    std::array<std::uint8_t, 64> bytes{};
    const ImageView image(bytes.data(), {5, 4}, 16, u8c3, Memory::pinned);
    const ImageView region = image.roi({1, 2, 3, 2});
    EXPECT_EQ(region.data(), &bytes[35]);
    EXPECT_EQ(region.row<std::uint8_t>(1), &bytes[51]);
    EXPECT_EQ(region.size(), (Size{3, 2}));
    EXPECT_EQ(region.memory(), Memory::pinned);
    EXPECT_FALSE(region.contiguous());
    EXPECT_EQ(ConstImageView(image).roi({1, 2, 3, 2}).data(), region.data());
    EXPECT_TRUE(image.roi({5, 4, 0, 0}).empty());
}

TEST(ImageView, RefusesARegionOutsideTheImage) {
    const Image image({5, 4}, u8c1, Memory::host);
    for (const Rect region : {Rect{-1, 0, 1, 1}, Rect{0, -1, 1, 1}, Rect{0, 0, 6, 1}, Rect{0, 3, 1, 2},
                              Rect{2, 0, -1, 1}, Rect{INT_MAX, 0, INT_MAX, 1}, Rect{6, 0, 0, 0}}) {
        EXPECT_TRUE(fails(invalid, "must lie inside the image, which is 5x4", [&] { image.roi(region); }));
    }
}

}  // namespace
}  // namespace cuimg::test
