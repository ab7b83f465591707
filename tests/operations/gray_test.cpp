#include <cmath>

#include "tests/support/operation_check.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Gray);

double weighted(const GrayWeights& weights, double red, double green, double blue) {
    return weights.red * red + weights.green * green + weights.blue * blue;
}

// The float sum can fall on the other side of a tie, but is never further than this from the exact one.
void expect_nearly_exact(const Picture& color, const Picture& gray, const GrayWeights& weights) {
    const double bound = is_float(gray.format.type) ? 3e-7 : 0.5 + 3e-7 * type_max(gray.format.type);
    for (int x = 0; x < color.size.width; ++x) {
        const double exact = weighted(weights, color.at(x, 0, 0), color.at(x, 0, 1), color.at(x, 0, 2));
        ASSERT_NEAR(gray.at(x, 0, 0), exact, bound) << x;
    }
}

TEST_P(Gray, BytesFollowTheFixedPointFormula) {
    for (const Format format : {u8c3, u8c4}) {
        for (const ChannelOrder order : {ChannelOrder::rgb, ChannelOrder::bgr}) {
            const int red = order == ChannelOrder::rgb ? 0 : 2;
            OperationCheck{
                {format},
                u8c1,
                [&](const Operands& o) { to_gray(o.in[0], o.out[0], order, o.with(GrayOptions())); },
                from_pixel([&](const PixelValues& p) {
                    return PixelValues{std::floor(
                        (weighted({9798, 19235, 3735}, p.at(red), p[1], p.at(2 - red)) + 16384) / 32768)};
                })}
                .run(backend());
        }
    }
}

TEST_P(Gray, TakesWeightsInEveryFormatAndFromPlanes) {
    constexpr GrayWeights weights{0.3, 0.59, 0.11};
    for (const Type type : {Type::u8, Type::u16, Type::f32}) {
        const Format plane{type, 1};
        std::vector<OperationCheck> checks;
        for (const int channels : {3, 4}) {
            checks.push_back({{{type, channels}},
                              plane,
                              [&](const Operands& o) {
                                  to_gray(o.in[0], o.out[0], ChannelOrder::bgr, o.with(GrayOptions(weights)));
                              },
                              from_pixel([&](const PixelValues& p) {
                                  return PixelValues{weighted(weights, p[2], p[1], p[0])};
                              })});
        }
        checks.push_back({{plane, plane, plane},
                          plane,
                          [&](const Operands& o) {
                              to_gray(o.in[0], o.in[1], o.in[2], o.out[0], o.with(GrayOptions(weights)));
                          },
                          [&](const std::vector<Picture>& in, int x, int y) {
                              return PixelValues{
                                  weighted(weights, in[0].at(x, y, 0), in[1].at(x, y, 0), in[2].at(x, y, 0))};
                          }});
        for (OperationCheck& check : checks) {
            check.draw = Draw::colors;
            check.tolerance.absolute = is_float(type) ? 3e-7 : 1;
            check.run(backend());
        }
    }
}

TEST_P(Gray, RoundsToTheNearestValueInEitherOrder) {
    std::mt19937 random(1);
    for (const Type type : {Type::u8, Type::u16, Type::f32}) {
        const Picture color = Picture::random({20000, 1}, {type, 3}, random, Draw::colors);
        Image image = color.in(memory());
        Image gray(color.size, {type, 1}, memory());
        to_gray(image, gray, ChannelOrder::rgb, gray_bt709);
        const Picture from_rgb = Picture::read(gray);
        expect_nearly_exact(color, from_rgb, {0.2126, 0.7152, 0.0722});

        map_channels(image, image, {2, 1, 0});
        to_gray(image, gray, ChannelOrder::bgr, gray_bt709);
        EXPECT_TRUE(same(Picture::read(gray), from_rgb));
    }
}

TEST_P(Gray, TiesGoUpAndSumsSaturate) {
    const Image color = Picture::row(u8c3, {1, 0, 0, 5, 0, 0, 0, 200, 0, 0, 0, 9}).in(memory());
    Image gray(color.size(), u8c1, memory());
    to_gray(color, gray, ChannelOrder::rgb, GrayWeights{0.5, 2, -1});
    EXPECT_EQ(values_of(gray), (Values{1, 3, 255, 0}));
}

TEST_P(Gray, RefusesAWeightThatIsNoNumber) {
    const Image color({1, 1}, u8c3, memory());
    Image gray({1, 1}, u8c1, memory());
    EXPECT_TRUE(fails(ErrorCode::invalid_argument, "to_gray: a weight is NaN", [&] {
        to_gray(color, gray, ChannelOrder::rgb, GrayWeights{0, not_a_number, 0});
    }));
}

}  // namespace
}  // namespace cuimg::test
