// The layouts of yuv.hpp. nv12_test.cpp tests NV12 itself more closely.
#include <algorithm>
#include <cmath>

#include "tests/support/backend.hpp"
#include "tests/support/placed_image.hpp"
#include "tests/support/random_choice.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Yuv);

constexpr YuvEncoding sd_video{YuvMatrix::bt601, YuvRange::limited};

std::vector<Format> plane_formats(YuvLayout layout) {
    switch (layout) {
        case YuvLayout::i420: return {u8c1, u8c1, u8c1};
        case YuvLayout::p010: return {u16c1, {Type::u16, 2}};
        case YuvLayout::yuyv:
        case YuvLayout::uyvy: return {u8c2};
        default: return {u8c1, u8c2};
    }
}

// Y, U and V of one pixel, in the layout's own bits.
PixelValues samples_at(YuvLayout layout, const std::vector<Picture>& planes, int x, int y) {
    const Picture& first = planes[0];
    const auto chroma = [&](int plane, int channel) { return planes[plane].at(x / 2, y / 2, channel); };
    switch (layout) {
        case YuvLayout::nv12: return {first.at(x, y, 0), chroma(1, 0), chroma(1, 1)};
        case YuvLayout::nv21: return {first.at(x, y, 0), chroma(1, 1), chroma(1, 0)};
        case YuvLayout::i420: return {first.at(x, y, 0), chroma(1, 0), chroma(2, 0)};
        case YuvLayout::p010:
            return {std::floor(first.at(x, y, 0) / 64), std::floor(chroma(1, 0) / 64),
                    std::floor(chroma(1, 1) / 64)};
        case YuvLayout::yuyv: return {first.at(x, y, 0), first.at(x & ~1, y, 1), first.at(x | 1, y, 1)};
        default: return {first.at(x, y, 1), first.at(x & ~1, y, 0), first.at(x | 1, y, 0)};
    }
}

// By BT.2020, and not rounded.
Picture exact_colors(YuvLayout layout, const std::vector<Picture>& planes, Format format, YuvRange range) {
    const double level = layout == YuvLayout::p010 ? 4 : 1;
    const bool is_full = range == YuvRange::full;
    const double white = type_max(format.type);
    Picture colors = Picture::of(planes[0].size, format, {white});
    for (int y = 0; y < colors.size.height; ++y) {
        for (int x = 0; x < colors.size.width; ++x) {
            const PixelValues yuv = samples_at(layout, planes, x, y);
            const double luma = is_full ? yuv[0] / (256 * level - 1) : (yuv[0] / level - 16) / 219;
            const auto difference = [&](int c) {
                return (yuv[c] - 128 * level) / (is_full ? 256 * level - 1 : 224 * level);
            };
            const double red = luma + 1.4746 * difference(2);
            const double blue = luma + 1.8814 * difference(1);
            const PixelValues color{red, (luma - 0.2627 * red - 0.0593 * blue) / 0.678, blue};
            for (int c = 0; c < 3; ++c) colors.at(x, y, c) = std::clamp(color[c], 0.0, 1.0) * white;
        }
    }
    return colors;
}

void check_decoding(YuvLayout layout, Format format, Memory memory, std::mt19937& random) {
    const std::vector<Format> formats = plane_formats(layout);
    Size size = random_size(random);
    if (formats.size() == 1) size.width += size.width % 2;
    const YuvEncoding encoding{YuvMatrix::bt2020, random() % 2 == 0 ? YuvRange::full : YuvRange::limited};
    std::vector<Picture> planes;
    std::vector<PlacedImage> images;
    ConstYuvView frame{layout, {}};
    for (const Format plane : formats) {
        planes.push_back(Picture::random(planes.empty() ? size : chroma_size(size), plane, random));
        frame.planes.push_back(
            images.emplace_back(planes.back(), memory, Placement::random(random), Surround::nothing).view());
    }
    const PlacedImage dst(Picture::of(size, format, {1}), memory, Placement::random(random),
                          Surround::guard_bytes);
    from_yuv(frame, dst.view(), rgb, encoding);
    EXPECT_TRUE(dst.guards_intact());
    const Picture result = Picture::read(dst.view());
    const Picture exact = exact_colors(layout, planes, format, encoding.range);
    double worst = 0;
    for (std::size_t i = 0; i < exact.values.size(); ++i)
        worst = std::max(worst, std::abs(result.values[i] - exact.values[i]));
    EXPECT_LE(worst, format.type == Type::u8 ? 0.501 : 0.52);
}

TEST_P(Yuv, EveryLayoutIsDecodedOnAnyView) {
    std::mt19937 random(1);
    for (int round = 0; round < 240; ++round) {
        const auto layout = static_cast<YuvLayout>(round % 6);
        SCOPED_TRACE("round " + std::to_string(round));
        const Type type = layout == YuvLayout::p010 && round / 12 % 2 == 0 ? Type::u16 : Type::u8;
        check_decoding(layout, {type, 3 + round / 6 % 2}, memory(), random);
    }
}

TEST_P(Yuv, OtherLayoutsAreEncodedAsNv12Is) {
    std::mt19937 random(2);
    for (int round = 0; round < 60; ++round) {
        const Size size = random_size(random);
        const Image src = Picture::random(size, round % 2 == 0 ? u8c3 : u8c4, random).in(memory());
        Image luma(size, u8c1, memory());
        Image chroma(chroma_size(size), u8c2, memory());
        to_nv12(src, {luma, chroma}, rgb, sd_video);

        const auto placed = [&](Size of, Format format) {
            return PlacedImage(Picture::of(of, format, {1}), memory(), Placement::random(random),
                               Surround::guard_bytes);
        };
        const std::array planes{placed(size, u8c1), placed(chroma.size(), u8c1), placed(chroma.size(), u8c1),
                                placed(chroma.size(), u8c2)};
        to_yuv(src, {YuvLayout::i420, {planes[0].view(), planes[1].view(), planes[2].view()}}, rgb, sd_video);
        ASSERT_TRUE(same(Picture::read(planes[0].view()), Picture::read(luma)));
        merge({planes[1].view(), planes[2].view()}, planes[3].view());
        ASSERT_TRUE(same(Picture::read(planes[3].view()), Picture::read(chroma)));

        to_yuv(src, {YuvLayout::nv21, {planes[0].view(), planes[3].view()}}, rgb, sd_video);
        map_channels(chroma, chroma, {1, 0});
        ASSERT_TRUE(same(Picture::read(planes[3].view()), Picture::read(chroma)));
        for (const PlacedImage& plane : planes) ASSERT_TRUE(plane.guards_intact());
    }
}

// A row twice over has the same chroma in 4:2:0 as it has alone in 4:2:2.
TEST_P(Yuv, PackedLayoutsAreEncodedAsNv12Is) {
    std::mt19937 random(3);
    for (int round = 0; round < 40; ++round) {
        const Size size{2 * between(random, 1, 400), between(random, 1, 9)};
        const Picture colors = Picture::random(size, round % 2 == 0 ? u8c3 : u8c4, random);
        Image doubled({size.width, 2 * size.height}, colors.format, Memory::host);
        resize(colors.in(Memory::host), doubled, Interpolation::nearest);
        Image luma(doubled.size(), u8c1, Memory::host);
        Image chroma(chroma_size(doubled.size()), u8c2, Memory::host);
        to_nv12(doubled, {luma, chroma}, ChannelOrder::bgr, sd_video);

        const int first_luma = round / 2 % 2;
        const std::array planes{Picture::read(luma), Picture::read(chroma)};
        Picture expected = Picture::of(size, u8c2, {0});
        for (int i = 0; i < size.width * size.height; ++i) {
            const int x = i % size.width;
            const int y = i / size.width;
            expected.at(x, y, first_luma) = planes[0].at(x, 2 * y, 0);
            expected.at(x, y, 1 - first_luma) = planes[1].at(x / 2, y, x % 2);
        }
        const PlacedImage src(colors, memory(), Placement::random(random), Surround::nothing);
        const PlacedImage dst(Picture::of(size, u8c2, {1}), memory(), Placement::random(random),
                              Surround::guard_bytes);
        to_yuv(src.view(), {first_luma == 0 ? YuvLayout::yuyv : YuvLayout::uyvy, {dst.view()}},
               ChannelOrder::bgr, sd_video);
        ASSERT_TRUE(same(Picture::read(dst.view()), expected));
        ASSERT_TRUE(dst.guards_intact());
    }
}

TEST_P(Yuv, IsResizedPlaneByPlane) {
    std::mt19937 random(4);
    const Size from{61, 35};
    const Size to{40, 23};
    const std::array sources{Picture::random(from, u8c1, random).in(memory()),
                             Picture::random(chroma_size(from), u8c2, random).in(memory())};
    const ConstYuvView src{YuvLayout::nv12, {sources[0], sources[1]}};
    Image luma(to, u8c1, memory());
    Image chroma(chroma_size(to), u8c2, memory());
    resize_yuv(src, {YuvLayout::nv12, {luma, chroma}}, Interpolation::area);
    const auto is_resized = [&](const Image& source, const Image& result) {
        Image alone(result.size(), result.format(), memory());
        resize(source, alone, Interpolation::area);
        return same(Picture::read(result), Picture::read(alone));
    };
    EXPECT_TRUE(is_resized(sources[0], luma));
    EXPECT_TRUE(is_resized(sources[1], chroma));

    EXPECT_THROW(resize_yuv(src, {YuvLayout::nv21, {luma, chroma}}, Interpolation::nearest), Error);
    EXPECT_THROW(resize_yuv(src, {YuvLayout::nv12, {luma, chroma.roi({0, 0, 3, 3})}}, Interpolation::nearest),
                 Error);
    EXPECT_TRUE(is_resized(sources[0], luma));
}

TEST_P(Yuv, PackedPairsShareTheirChroma) {
    const Image pair = Picture::row(u8c2, {81, 90, 145, 240}).in(memory());
    Image colors({2, 1}, u8c3, memory());
    from_yuv({YuvLayout::yuyv, {pair}}, colors, rgb, sd_video);
    EXPECT_EQ(values_of(colors), (Values{254, 0, 0, 255, 74, 74}));
    const Rect one{0, 0, 1, 1};
    EXPECT_TRUE(fails(ErrorCode::size_mismatch, "the width must be even", [&] {
        from_yuv({YuvLayout::yuyv, {pair.roi(one)}}, colors.roi(one), rgb, sd_video);
    }));
    EXPECT_TRUE(fails(ErrorCode::size_mismatch, "the width must be even", [&] {
        Pipeline(u8c2).from_yuv(YuvLayout::uyvy, {}, rgb, sd_video).run(pair.roi(one), colors.roi(one));
    }));
    EXPECT_TRUE(fails(invalid, "the layout has 3 planes, but the frame has 1", [&] {
        from_yuv({YuvLayout::i420, {pair}}, colors, rgb, sd_video);
    }));
}

TEST_P(Yuv, P010HasExactBlackAndWhite) {
    for (const double low_bits : {0, 63}) {
        const Image luma = Picture::row(u16c1, {4096 + low_bits, 60160 + low_bits}).in(memory());
        const Image chroma = Picture::row({Type::u16, 2}, {32768 + low_bits, 32768 + low_bits}).in(memory());
        for (const Type type : {Type::u8, Type::u16}) {
            Image colors({2, 1}, {type, 3}, memory());
            from_yuv({YuvLayout::p010, {luma, chroma}}, colors, rgb, {YuvMatrix::bt709, YuvRange::limited});
            const double white = type_max(type);
            EXPECT_EQ(values_of(colors), (Values{0, 0, 0, white, white, white}));
        }
    }
}

TEST(YuvBuffers, AreViewedAsTheirPlanes) {
    std::vector<char> bytes(4096);
    const auto places = [&](const YuvBuffer& buffer) {
        std::vector<std::pair<std::ptrdiff_t, std::size_t>> found;
        for (const ImageView& plane : yuv_view(bytes.data(), buffer, Memory::host).planes)
            found.emplace_back(plane.row<char>(0) - bytes.data(), plane.pitch());
        return found;
    };
    using Places = std::vector<std::pair<std::ptrdiff_t, std::size_t>>;
    EXPECT_EQ(places({YuvLayout::i420, {5, 3}}), (Places{{0, 5}, {15, 3}, {21, 3}}));
    EXPECT_EQ(places({YuvLayout::i420, {6, 6}, 16, 8}), (Places{{0, 16}, {128, 8}, {160, 8}}));
    EXPECT_EQ(places({YuvLayout::nv12, {5, 3}}), (Places{{0, 5}, {15, 6}}));
    EXPECT_EQ(places({YuvLayout::p010, {6, 6}, 32, 8}), (Places{{0, 32}, {256, 32}}));
    EXPECT_EQ(places({YuvLayout::yuyv, {6, 6}}), (Places{{0, 12}}));
    EXPECT_TRUE(fails(invalid, "padded_height is 4", [&] { places({YuvLayout::nv12, {6, 6}, 8, 4}); }));
    EXPECT_TRUE(fails(invalid, "yuv_view: luma is no sound", [&] { places({YuvLayout::nv12, {6, 6}, 4}); }));
}

}  // namespace
}  // namespace cuimg::test
