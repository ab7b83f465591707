// The checks that all operations share.
#include <set>

#include "tests/support/backend.hpp"
#include "tests/support/picture.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Arguments);

TEST_P(Arguments, SizesAreComparedFirst) {
    const Image src({4, 3}, u8c1, memory());
    Image dst({3, 4}, f32c3, Memory::host);
    Image empty;
    EXPECT_TRUE(fails(ErrorCode::size_mismatch, "to_gray: src is 4x3, but dst is 3x4",
                      [&] { to_gray(src, dst, ChannelOrder::rgb); }));
    EXPECT_TRUE(
        fails(ErrorCode::size_mismatch, "invert: src is 4x3, but dst is 0x0", [&] { invert(src, empty); }));
    EXPECT_TRUE(fails(ErrorCode::size_mismatch, "sobel: src is 4x3, but dst is 0x0",
                      [&] { sobel(src, empty, Axis::x); }));
    EXPECT_TRUE(fails(ErrorCode::size_mismatch, "copy: src is 4x3, but dst is 3x4", [&] { copy(src, dst); }));
    EXPECT_TRUE(fails(ErrorCode::size_mismatch, "fill: mask is 0x0", [&] { fill(dst, 0, Mask{empty}); }));
}

// Without a GPU a launch would fail, so this also shows that there is none.
TEST(EmptyImages, AreANoOp) {
    for (const Size size : {Size{0, 5}, Size{5, 0}}) {
        Image image(size, u8c1, Memory::device);
        EXPECT_NO_THROW(invert(image, image));
        EXPECT_NO_THROW(fill(image, 1));
        EXPECT_NO_THROW(sobel(image, image, Axis::x));
        EXPECT_EQ(download(image).size(), size);
    }
}

TEST_P(Arguments, AWrongFormatListsTheRightOnes) {
    Image gray({2, 2}, u8c1, memory());
    Image color({2, 2}, u8c3, memory());
    Image alpha({2, 2}, u8c4, memory());
    constexpr ErrorCode format = ErrorCode::unsupported_format;
    EXPECT_TRUE(fails(format, "to_gray: src is u8c1; accepted: u8c3, u8c4, u16c3, u16c4, f32c3, f32c4",
                      [&] { to_gray(gray, gray, ChannelOrder::rgb); }));
    EXPECT_TRUE(fails(format, "sobel: dst is u8c1; accepted where src is u8c3: u8c3, u16c3, s16c3, f32c3",
                      [&] { sobel(color, gray, Axis::x); }));
    EXPECT_TRUE(fails(format, "blend: b is u8c1; accepted where a is u8c3: u8c3",
                      [&] { blend(color, gray, color, 1, 1); }));
    EXPECT_TRUE(
        fails(format, "invert: mask is u8c3; accepted: u8c1", [&] { invert(gray, gray, Mask{color}); }));
    EXPECT_TRUE(fails(format, "alpha is Alpha::copy, which needs a first input", [&] {
        map_channels(color, alpha, {0, 1, 2, 0}, Alpha::copy);
    }));
}

TEST_P(Arguments, EnumsOutsideTheirRangeAreRefused) {
    Image src({2, 2}, u8c3, memory());
    Image dst({2, 2}, u8c3, memory());
    EXPECT_TRUE(fails(invalid, "order is 7",
                      [&] { to_hsv(src, dst, static_cast<ChannelOrder>(7), HueRange::half); }));
    EXPECT_TRUE(fails(invalid, "range is -1",
                      [&] { to_hsv(src, dst, ChannelOrder::rgb, static_cast<HueRange>(-1)); }));
    EXPECT_TRUE(
        fails(invalid, "mode is 5", [&] { threshold(src, dst, 0, 0, static_cast<ThresholdMode>(5)); }));
    EXPECT_TRUE(fails(invalid, "border is 9", [&] { sobel(src, dst, Axis::x, static_cast<Border>(9)); }));
    EXPECT_TRUE(fails(invalid, "alpha is 3", [&] { invert(src, dst, static_cast<Alpha>(3)); }));
}

TEST(MixedMemory, IsAnError) {
    Image host({1, 1}, u8c1, Memory::host);
    std::uint8_t pixel = 0;
    const ConstImageView device(&pixel, {1, 1}, 1, u8c1, Memory::device);
    constexpr ErrorCode mixed = ErrorCode::memory_mismatch;
    EXPECT_TRUE(fails(mixed, "invert: src is in device memory, but dst is in host memory",
                      [&] { invert(device, host); }));
    EXPECT_TRUE(fails(mixed, "invert: mask is in device memory", [&] { invert(host, host, Mask{device}); }));
    EXPECT_TRUE(fails(mixed, "copy: src is in device memory", [&] { copy(device, host, Mask{host}); }));
}

TEST_P(Arguments, HalvesOfOneImageDoNotOverlap) {
    Image image = Picture::of({4, 3}, u8c1, {1, 2, 0, 0}).in(memory());
    invert(image.roi({0, 0, 2, 3}), image.roi({2, 0, 2, 3}));
    EXPECT_TRUE(same(Picture::read(image), Picture::of({4, 3}, u8c1, {1, 2, 254, 253})));
}

TEST_P(Arguments, AMaskMayBeTheOutput) {
    Image image = Picture::of({4000, 1}, u8c1, {0, 255, 5, 255}).in(memory());
    invert(image, image, Mask{image});
    EXPECT_TRUE(same(Picture::read(image), Picture::of({4000, 1}, u8c1, {0, 0, 250, 0})));
}

std::set<const char*> bytes_of(ConstImageView view) {
    std::set<const char*> bytes;
    for (int y = 0; y < view.height(); ++y) {
        for (std::size_t x = 0; x < view.row_bytes(); ++x) bytes.insert(view.row<char>(y) + x);
    }
    return bytes;
}

TEST(Overlap, IsFoundToTheByte) {
    std::mt19937 random(1);
    std::array<char, 256> buffer{};
    for (int trial = 0; trial < 5000; ++trial) {
        const Size size{static_cast<int>(1 + random() % 3), static_cast<int>(1 + random() % 5)};
        const auto somewhere = [&](Format format) {
            const std::size_t pitch =
                std::max<std::size_t>(size.width * pixel_bytes(format), 6 + random() % 8);
            return ImageView(&buffer.at(random() % 40), size, pitch, format, Memory::host);
        };
        const ImageView src = somewhere(u8c3);
        const ImageView dst = somewhere(u8c1);
        std::set<const char*> both = bytes_of(src);
        std::set<const char*> shared = bytes_of(dst);
        both.merge(shared);  // Leaves behind what was in both.
        const bool refused =
            fails(ErrorCode::overlap, "dst overlaps src", [&] { to_gray(src, dst, ChannelOrder::rgb); });
        ASSERT_EQ(refused, !shared.empty()) << "trial " << trial;
    }
}

TEST_P(Arguments, AShiftedViewIsNotInPlace) {
    const Picture picture = Picture::of({9, 1}, u8c1, {1, 2, 3});
    Image image = picture.in(memory());
    EXPECT_TRUE(fails(ErrorCode::overlap, "invert: dst overlaps src", [&] {
        invert(image.roi({0, 0, 8, 1}), image.roi({1, 0, 8, 1}));
    }));
    EXPECT_TRUE(fails(ErrorCode::overlap, "copy: dst overlaps src", [&] {
        copy(image.roi({0, 0, 8, 1}), image.roi({1, 0, 8, 1}));
    }));
    EXPECT_TRUE(same(Picture::read(image), picture));
}

}  // namespace
}  // namespace cuimg::test
