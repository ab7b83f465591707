#include <algorithm>

#include "tests/support/backend.hpp"
#include "tests/support/placed_image.hpp"
#include "tests/support/rounds.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Nv12);

constexpr YuvEncoding video{YuvMatrix::bt601, YuvRange::limited};
constexpr std::array<YuvEncoding, 4> encodings{{video,
                                                {YuvMatrix::bt601, YuvRange::full},
                                                {YuvMatrix::bt709, YuvRange::limited},
                                                {YuvMatrix::bt709, YuvRange::full}}};
constexpr std::array<Size, 11> sizes{{{1, 1},
                                      {2, 2},
                                      {3, 5},
                                      {17, 2},
                                      {511, 3},
                                      {512, 4},
                                      {513, 7},
                                      {1024, 2},
                                      {1042, 5},
                                      {383, 2},
                                      {385, 3}}};
constexpr Tolerance rounding{0.501};

using Triple = std::array<double, 3>;

// The standards' formulas, between colours of 0..1 and differences of -0.5..0.5.
struct ExactNv12 {
    double kr;
    double kb;
    Triple zero;
    Triple span;

    explicit ExactNv12(YuvEncoding encoding)
        : kr(encoding.matrix == YuvMatrix::bt601 ? 0.299 : 0.2126),
          kb(encoding.matrix == YuvMatrix::bt601 ? 0.114 : 0.0722),
          zero{encoding.range == YuvRange::limited ? 16.0 : 0, 128, 128},
          span(encoding.range == YuvRange::limited ? Triple{219, 224, 224} : Triple{255, 255, 255}) {}

    Triple rgb(const Triple& yuv) const {
        const double y = (yuv[0] - zero[0]) / span[0];
        const double b = y + 2 * (1 - kb) * (yuv[1] - zero[1]) / span[1];
        const double r = y + 2 * (1 - kr) * (yuv[2] - zero[2]) / span[2];
        return {byte(255 * r), byte(255 * (y - kr * r - kb * b) / (1 - kr - kb)), byte(255 * b)};
    }

    Triple yuv(const Triple& rgb) const {
        const double y = (kr * rgb[0] + (1 - kr - kb) * rgb[1] + kb * rgb[2]) / 255;
        return {byte(zero[0] + span[0] * y), byte(zero[1] + span[1] * (rgb[2] / 255 - y) / (2 - 2 * kb)),
                byte(zero[2] + span[2] * (rgb[0] / 255 - y) / (2 - 2 * kr))};
    }

    static double byte(double value) { return std::clamp(value, 0.0, 255.0); }
};

int place_of(int color, ChannelOrder order) {
    return order == ChannelOrder::rgb ? color : 2 - color;
}

Picture exact_colors(const Picture& luma, const Picture& chroma, Format format, ChannelOrder order,
                     YuvEncoding encoding) {
    Picture colors = Picture::of(luma.size, format, {255});
    const ExactNv12 reference(encoding);
    for (int y = 0; y < luma.size.height; ++y) {
        for (int x = 0; x < luma.size.width; ++x) {
            const Triple rgb =
                reference.rgb({luma.at(x, y, 0), chroma.at(x / 2, y / 2, 0), chroma.at(x / 2, y / 2, 1)});
            for (int c = 0; c < 3; ++c) colors.at(x, y, place_of(c, order)) = rgb.at(c);
        }
    }
    return colors;
}

std::array<Picture, 2> exact_planes(const Picture& colors, ChannelOrder order, YuvEncoding encoding) {
    const auto mean = [&](int left, int top, int side) {
        const int width = std::min(side, colors.size.width - left);
        const int pixels = width * std::min(side, colors.size.height - top);
        Triple rgb{};
        for (int i = 0; i < 3 * pixels; ++i)
            rgb.at(i % 3) +=
                colors.at(left + i / 3 % width, top + i / 3 / width, place_of(i % 3, order)) / pixels;
        return ExactNv12(encoding).yuv(rgb);
    };
    std::array planes{Picture::of(colors.size, u8c1, {0}), Picture::of(chroma_size(colors.size), u8c2, {0})};
    for (int y = 0; y < colors.size.height; ++y) {
        for (int x = 0; x < colors.size.width; ++x) {
            planes[0].at(x, y, 0) = mean(x, y, 1)[0];
            for (int c = 0; c < 2; ++c)
                planes[1].at(x / 2, y / 2, c) = mean(x / 2 * 2, y / 2 * 2, 2).at(1 + c);
        }
    }
    return planes;
}

// Every size in every encoding, with the rest varied along.
template <class Check>
void for_each_case(Check check) {
    int round = 0;
    std::mt19937 random = next_generator();
    std::vector<Size> all(sizes.begin(), sizes.end());
    std::generate_n(std::back_inserter(all), rounds(), [&] { return random_size(random); });
    for (const Size size : all) {
        for (const YuvEncoding encoding : encodings) {
            ++round;
            SCOPED_TRACE("round " + std::to_string(round));
            const auto placement = [&](int image) {
                return round % 4 == 0 ? Placement{} : Placement{(round + 5 * image) % 17, image + round % 3};
            };
            check(size, encoding, Format{Type::u8, 3 + round / 4 % 2},
                  round % 3 == 0 ? ChannelOrder::bgr : ChannelOrder::rgb, placement);
        }
    }
}

void expect_written(const PlacedImage& image, const Picture& exact, const Image& by_cpu) {
    EXPECT_TRUE(same(Picture::read(image.view()), exact, rounding));
    EXPECT_TRUE(same(Picture::read(image.view()), Picture::read(by_cpu)));
    EXPECT_TRUE(image.guards_intact());
}

TEST_P(Nv12, DecodesAnyViews) {
    std::mt19937 random(1);
    for_each_case([&](Size size, YuvEncoding encoding, Format format, ChannelOrder order, auto placement) {
        const Picture luma = Picture::random(size, u8c1, random);
        const Picture chroma = Picture::random(chroma_size(size), u8c2, random);
        const PlacedImage placed_luma(luma, memory(), placement(0), Surround::nothing);
        const PlacedImage placed_chroma(chroma, memory(), placement(1), Surround::nothing);
        const PlacedImage dst(Picture::of(size, format, {7}), memory(), placement(2), Surround::guard_bytes);
        from_nv12({placed_luma.view(), placed_chroma.view()}, dst.view(), order, encoding);
        Image by_cpu(size, format, Memory::host);
        from_nv12({luma.in(Memory::host), chroma.in(Memory::host)}, by_cpu, order, encoding);
        expect_written(dst, exact_colors(luma, chroma, format, order, encoding), by_cpu);
    });
}

TEST_P(Nv12, EncodesAnyViews) {
    std::mt19937 random(2);
    for_each_case([&](Size size, YuvEncoding encoding, Format format, ChannelOrder order, auto placement) {
        const Picture colors = Picture::random(size, format, random);
        const PlacedImage src(colors, memory(), placement(0), Surround::nothing);
        const PlacedImage luma(Picture::of(size, u8c1, {7}), memory(), placement(1), Surround::guard_bytes);
        const PlacedImage chroma(Picture::of(chroma_size(size), u8c2, {7}), memory(), placement(2),
                                 Surround::guard_bytes);
        to_nv12(src.view(), {luma.view(), chroma.view()}, order, encoding);
        Image cpu_luma(size, u8c1, Memory::host);
        Image cpu_chroma(chroma_size(size), u8c2, Memory::host);
        to_nv12(colors.in(Memory::host), {cpu_luma, cpu_chroma}, order, encoding);
        const std::array<Picture, 2> exact = exact_planes(colors, order, encoding);
        expect_written(luma, exact[0], cpu_luma);
        expect_written(chroma, exact[1], cpu_chroma);
    });
}

TEST_P(Nv12, TakesItsMatrixItsRangeAndAPitchForEachPlane) {
    const PlacedImage luma(Picture::of({4, 4}, u8c1, {81}), memory(), {0, 4}, Surround::nothing);
    const PlacedImage chroma(Picture::of({2, 2}, u8c2, {90, 240}), memory(), {0, 12}, Surround::nothing);
    const auto gives = [&](YuvEncoding encoding, const Values& color) {
        Image dst({4, 4}, u8c3, memory());
        from_nv12({luma.view(), chroma.view()}, dst, ChannelOrder::rgb, encoding);
        return same(Picture::read(dst), Picture::of({4, 4}, u8c3, color));
    };
    EXPECT_TRUE(gives(video, {254, 0, 0}));
    EXPECT_TRUE(gives({YuvMatrix::bt709, YuvRange::limited}, {255, 24, 0}));
    EXPECT_TRUE(gives({YuvMatrix::bt601, YuvRange::full}, {238, 14, 14}));
}

TEST_P(Nv12, RefusesPlanesThatDoNotFit) {
    Image luma({5, 3}, u8c1, memory());
    Image chroma({3, 2}, u8c2, memory());
    Image color({5, 3}, u8c3, memory());
    const auto refuses = [&](ErrorCode code, const char* text, Nv12View frame, ImageView colors) {
        return fails(code, text, [&] { from_nv12(frame, colors, ChannelOrder::rgb, video); }) &&
               fails(code, text, [&] { to_nv12(colors, frame, ChannelOrder::rgb, video); });
    };
    EXPECT_TRUE(refuses(ErrorCode::size_mismatch, "it must be 3x2", {luma, chroma.roi({0, 0, 2, 1})}, color));
    EXPECT_TRUE(refuses(ErrorCode::size_mismatch, "one size", {luma, chroma}, color.roi({0, 0, 4, 3})));
    EXPECT_TRUE(refuses(ErrorCode::unsupported_format, "chroma is u8c1; accepted: u8c2",
                        {luma, luma.roi({0, 0, 3, 2})}, color));
    EXPECT_TRUE(refuses(ErrorCode::unsupported_format, "accepted: u8c3, u8c4", {luma, chroma}, luma));
    EXPECT_TRUE(refuses(ErrorCode::overlap, "overlaps",
                        {ImageView(color.data(), {5, 3}, 5, u8c1, memory()), chroma}, color));
    EXPECT_NO_THROW(from_nv12({}, {}, ChannelOrder::rgb, video));
}

}  // namespace
}  // namespace cuimg::test
