#include <algorithm>
#include <cmath>
#include <string_view>

#include "tests/support/backend.hpp"
#include "tests/support/filter_check.hpp"
#include "tests/support/random_choice.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Demosaics);

constexpr std::array<std::string_view, 4> pattern_letters{"rggb", "bggr", "grbg", "gbrg"};

char color_at(BayerPattern pattern, int x, int y) {
    return pattern_letters[static_cast<std::size_t>(pattern)][(y & 1) * 2 + (x & 1)];
}

// The mean of the pixels of that colour among the 3x3, unless it is the middle one's.
double bilinear_sample(const Picture& raw, BayerPattern pattern, char color, int x, int y) {
    x = std::clamp(x, 1, raw.size.width - 2);
    y = std::clamp(y, 1, raw.size.height - 2);
    if (color_at(pattern, x, y) == color) return raw.at(x, y, 0);
    double sum = 0;
    int count = 0;
    for (int i = 0; i < 9; ++i) {
        if (color_at(pattern, x + i % 3 - 1, y + i / 3 - 1) != color) continue;
        sum += raw.at(x + i % 3 - 1, y + i / 3 - 1, 0);
        ++count;
    }
    return sum / count;
}

// The paper's filters, in eighths.
double malvar_sample(const Picture& raw, BayerPattern pattern, char color, int x, int y) {
    static const Values green{0, 0, -1, 0, 0, 0, 0, 2, 0, 0, -1, 2, 4, 2, -1, 0, 0, 2, 0, 0, 0, 0, -1, 0, 0};
    static const Values in_row{0, 0,  0.5, 0,  0, 0,  -1, 0, -1, 0,   -1, 4, 5,
                               4, -1, 0,   -1, 0, -1, 0,  0, 0,  0.5, 0,  0};
    static const Values in_column{0, 0,   -1, 0,  0, 0,  -1, 4, -1, 0,  0.5, 0, 5,
                                  0, 0.5, 0,  -1, 4, -1, 0,  0, 0,  -1, 0,   0};
    static const Values diagonal{0, 0,    -1.5, 0, 0, 0, 2, 0, 2, 0,    -1.5, 0, 6,
                                 0, -1.5, 0,    2, 0, 2, 0, 0, 0, -1.5, 0,    0};
    if (color_at(pattern, x, y) == color) return raw.at(x, y, 0);
    const auto filtered = [&](const Values& weights) {
        return Neighborhood(raw, Border::reflect101, x, y, 0).weighted(5, weights) / 8;
    };
    if (color == 'g') return filtered(green);
    if (color_at(pattern, x + 1, y) == color) return filtered(in_row);
    return filtered(color_at(pattern, x, y + 1) == color ? in_column : diagonal);
}

Picture expected_colors(const Picture& raw, BayerPattern pattern, ChannelOrder order, Demosaicing method) {
    Picture colors = Picture::of(raw.size, {raw.format.type, 3}, {0});
    const auto sample = method == Demosaicing::bilinear ? bilinear_sample : malvar_sample;
    for (int y = 0; y < raw.size.height; ++y) {
        for (int x = 0; x < raw.size.width; ++x) {
            for (int c = 0; c < 3; ++c) {
                const char color = (order == rgb ? "rgb" : "bgr")[c];
                colors.at(x, y, c) =
                    nearest(raw.format.type, std::floor(sample(raw, pattern, color, x, y) + 0.5));
            }
        }
    }
    return colors;
}

TEST_P(Demosaics, EqualTheirDefinitionsOnAnyView) {
    std::mt19937 random(1);
    for (int round = 0; round < 192; ++round) {
        const auto pattern = static_cast<BayerPattern>(round % 4);
        const auto method = static_cast<Demosaicing>(round / 4 % 2);
        const auto order = static_cast<ChannelOrder>(round / 8 % 2);
        const Size size{one_of(random, {7, 7, 128, 256, 512}) + between(random, -4, 9),
                        between(random, 3, one_of(random, {6, 50}))};
        const Picture raw = Picture::random(size, round / 16 % 2 == 0 ? u8c1 : u16c1, random);
        const Picture expected = expected_colors(raw, pattern, order, method);
        const PlacedImage src(raw, memory(), Placement::random(random), Surround::nothing);
        const PlacedImage dst(Picture::of(size, expected.format, {1}), memory(), Placement::random(random),
                              Surround::guard_bytes);
        demosaic(src.view(), dst.view(), pattern, order, method);
        ASSERT_TRUE(same(Picture::read(dst.view()), expected)) << "round " << round;
        ASSERT_TRUE(dst.guards_intact());
    }
}

TEST_P(Demosaics, NameThePatternByTheTopLeftPixels) {
    const Image raw =
        Picture::of({6, 6}, u8c1, {200, 100, 200, 100, 200, 100, 100, 50, 100, 50, 100, 50}).in(memory());
    for (const Demosaicing method : {Demosaicing::bilinear, Demosaicing::malvar}) {
        for (const auto& [left, pattern] :
             {std::pair(0, BayerPattern::rggb), std::pair(1, BayerPattern::grbg)}) {
            Image colors({6 - left, 6}, u8c3, memory());
            demosaic(raw.roi({left, 0, 6 - left, 6}), colors, pattern, rgb, method);
            EXPECT_TRUE(same(Picture::read(colors), Picture::of(colors.size(), u8c3, {200, 100, 50})));
        }
    }
    Image flat({6, 2}, u8c3, memory());
    EXPECT_TRUE(fails(ErrorCode::size_mismatch, "at least 3", [&] {
        demosaic(raw.roi({0, 0, 6, 2}), flat, BayerPattern::rggb, rgb);
    }));
}

}  // namespace
}  // namespace cuimg::test
