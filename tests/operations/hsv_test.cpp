#include <algorithm>
#include <cmath>

#include "tests/support/all_colors.hpp"
#include "tests/support/operation_check.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Hsv);

constexpr Format u16c3{Type::u16, 3};

struct Encoding {
    Type type;
    HueRange range;
    int turn;
};
constexpr std::array<Encoding, 5> integer_encodings{{{Type::u8, HueRange::half, 180},
                                                     {Type::u8, HueRange::full, 256},
                                                     {Type::u16, HueRange::degrees, 360},
                                                     {Type::s16, HueRange::degrees, 360},
                                                     {Type::s16, HueRange::half, 180}}};

struct ChannelCounts {
    int color;
    int hsv;
};
constexpr std::array<ChannelCounts, 3> channel_counts{{{3, 3}, {4, 4}, {4, 3}}};

PixelValues in_order(ChannelOrder order, PixelValues pixel) {
    if (order == ChannelOrder::bgr) std::swap(pixel[0], pixel[2]);
    return pixel;
}

// Hue in sixths of a turn, times the chroma.
double sixths_times_chroma(const PixelValues& rgb, double value, double chroma) {
    if (value == rgb[0]) return rgb[1] - rgb[2];
    return value == rgb[1] ? rgb[2] - rgb[0] + 2 * chroma : rgb[0] - rgb[1] + 4 * chroma;
}

PixelValues fixed_point_hsv(const PixelValues& rgb, int turn) {
    const double value = std::max({rgb[0], rgb[1], rgb[2]});
    const double chroma = value - std::min({rgb[0], rgb[1], rgb[2]});
    if (chroma == 0) return {0, 0, value, rgb[3]};
    const double hue = std::floor(
        (sixths_times_chroma(rgb, value, chroma) * std::round(turn * 4096 / (6 * chroma)) + 2048) / 4096);
    return {hue < 0 ? hue + turn : hue, std::floor((chroma * std::round(255 * 4096 / value) + 2048) / 4096),
            value, rgb[3]};
}

PixelValues real_hsv(const PixelValues& rgb) {
    const double value = std::max({rgb[0], rgb[1], rgb[2]});
    const double chroma = value - std::min({rgb[0], rgb[1], rgb[2]});
    if (chroma == 0) return {0, 0, value, rgb[3]};
    return {std::fmod(60 * sixths_times_chroma(rgb, value, chroma) / chroma + 360, 360), chroma / value,
            value, rgb[3]};
}

// The six-sector form, with one division at the end so that a tie is found exactly.
PixelValues rgb_of(double hue, double saturation, double value, double turn, double full_saturation) {
    const double position = 6 * (hue - turn * std::floor(hue / turn));
    const int sector = std::min(static_cast<int>(position / turn), 5);
    const double into = position - sector * turn;
    const auto faded = [&](double part) {
        return value * (full_saturation * turn - saturation * part) / (full_saturation * turn);
    };
    const double least = faded(turn);
    const double falling = faded(into);
    const double rising = faded(turn - into);
    const std::array<PixelValues, 6> sectors{{{value, rising, least},
                                              {falling, value, least},
                                              {least, value, rising},
                                              {least, falling, value},
                                              {rising, least, value},
                                              {value, least, falling}}};
    return sectors.at(sector);
}

PixelValues rounded_rgb(const PixelValues& hsv, int turn) {
    PixelValues rgb =
        rgb_of(hsv[0], std::clamp(hsv[1], 0.0, 255.0), std::clamp(hsv[2], 0.0, 255.0), turn, 255);
    for (double& channel : rgb) channel = std::floor(channel + 0.5);
    return rgb;
}

template <class In, class Out, class Expected>
void expect_every_pixel(const Image& input, const Image& output, Expected expected_for) {
    const In* in = input.row<In>(0);
    const Out* out = output.row<Out>(0);
    for (int i = 0; i < input.width() * input.height(); ++i, in += 3, out += 3) {
        const PixelValues given{1.0 * in[0], 1.0 * in[1], 1.0 * in[2]};
        const PixelValues actual{1.0 * out[0], 1.0 * out[1], 1.0 * out[2]};
        if (actual == expected_for(given)) continue;
        ASSERT_EQ(actual, expected_for(given)) << "for " << testing::PrintToString(given);
    }
}

TEST_P(Hsv, IntegersFollowTheFixedPointFormula) {
    for (const Encoding& encoding : integer_encodings) {
        for (const ChannelCounts channels : channel_counts) {
            for (const ChannelOrder order : {ChannelOrder::rgb, ChannelOrder::bgr}) {
                OperationCheck{
                    {{Type::u8, channels.color}},
                    {encoding.type, channels.hsv},
                    [&](const Operands& o) { to_hsv(o.in[0], o.out[0], order, encoding.range, o.options); },
                    from_pixel([&](const PixelValues& p) {
                        return fixed_point_hsv(in_order(order, p), encoding.turn);
                    })}
                    .run(backend());
            }
        }
    }
}

TEST_P(Hsv, IntegersComeBackExactlyRounded) {
    for (const Encoding& encoding : integer_encodings) {
        for (const ChannelCounts channels : channel_counts) {
            for (const ChannelOrder order : {ChannelOrder::rgb, ChannelOrder::bgr}) {
                OperationCheck{
                    {{encoding.type, channels.hsv}},
                    {Type::u8, channels.color},
                    [&](const Operands& o) { from_hsv(o.in[0], o.out[0], order, encoding.range, o.options); },
                    from_pixel([&](const PixelValues& p) {
                        PixelValues color = in_order(order, rounded_rgb(p, encoding.turn));
                        color[3] = channels.hsv == 4 ? p[3] : 255;
                        return color;
                    })}
                    .run(backend());
            }
        }
    }
}

TEST_P(Hsv, AllColorsInDegreesThereAndBack) {
    const Image colors = all_colors();
    const Image hsv = computed_in(memory(), colors, u16c3, [](auto& src, auto& dst) {
        to_hsv(src, dst, ChannelOrder::rgb, HueRange::degrees);
    });
    expect_every_pixel<std::uint8_t, std::uint16_t>(
        colors, hsv, [](const PixelValues& p) { return fixed_point_hsv(p, 360); });

    const Image back = computed_in(memory(), hsv, u8c3, [](auto& src, auto& dst) {
        from_hsv(src, dst, ChannelOrder::rgb, HueRange::degrees);
    });
    expect_every_pixel<std::uint16_t, std::uint8_t>(hsv, back,
                                                    [](const PixelValues& p) { return rounded_rgb(p, 360); });
}

TEST_P(Hsv, AllByteTriplesComeBackExactlyRounded) {
    const Image hsv = all_colors();
    for (const Encoding& encoding : {integer_encodings[0], integer_encodings[1]}) {
        const Image colors = computed_in(memory(), hsv, u8c3, [&](auto& src, auto& dst) {
            from_hsv(src, dst, ChannelOrder::rgb, encoding.range);
        });
        expect_every_pixel<std::uint8_t, std::uint8_t>(
            hsv, colors, [&](const PixelValues& p) { return rounded_rgb(p, encoding.turn); });
    }
}

TEST_P(Hsv, FloatsAreInDegrees) {
    for (const ChannelCounts channels : channel_counts) {
        OperationCheck check{
            {{Type::f32, channels.color}},
            {Type::f32, channels.hsv},
            [](const Operands& o) {
                to_hsv(o.in[0], o.out[0], ChannelOrder::bgr, HueRange::degrees, o.options);
            },
            from_pixel([](const PixelValues& p) { return real_hsv(in_order(ChannelOrder::bgr, p)); })};
        check.draw = Draw::colors;
        check.tolerance.relative = 5e-7;
        check.run(backend());
    }
}

TEST_P(Hsv, FloatsComeBackFromAnyHue) {
    for (const ChannelCounts channels : channel_counts) {
        OperationCheck check{{{Type::f32, channels.hsv}},
                             {Type::f32, channels.color},
                             [](const Operands& o) {
                                 from_hsv(o.in[0], o.out[0], ChannelOrder::bgr, HueRange::degrees, o.options);
                             },
                             from_pixel([&](const PixelValues& p) {
                                 PixelValues color =
                                     in_order(ChannelOrder::bgr, rgb_of(p[0], p[1], p[2], 360, 1));
                                 color[3] = channels.hsv == 4 ? p[3] : 1;
                                 return color;
                             })};
        check.draw = Draw::colors;
        check.tolerance.absolute = 2e-6;
        check.run(backend());

        std::mt19937 random(1);
        Picture hsv = Picture::random({5000, 1}, check.inputs[0], random, Draw::colors);
        for (int x = 0; x < hsv.size.width; ++x) {
            hsv.at(x, 0, 0) = nearest(Type::f32, hsv.at(x, 0, 0) * 1440 - 720);
        }
        check.run(backend(), {hsv});
    }
}

TEST_P(Hsv, GreyAndBlackReturnExactly) {
    for (const Format format : {u8c3, f32c3}) {
        const HueRange range = format == u8c3 ? HueRange::half : HueRange::degrees;
        Image image = Picture::row(format, {128, 128, 128, 0, 0, 0}).in(memory());
        to_hsv(image, image, ChannelOrder::rgb, range);
        EXPECT_EQ(values_of(image), (Values{0, 0, 128, 0, 0, 0}));
        from_hsv(image, image, ChannelOrder::rgb, range);
        EXPECT_EQ(values_of(image), (Values{128, 128, 128, 0, 0, 0}));
    }
}

TEST_P(Hsv, FloatHueWrapsAround) {
    Image image = Picture::row(f32c3, {360, 1, 1, -60, 1, 1}).in(memory());
    from_hsv(image, image, ChannelOrder::rgb, HueRange::degrees);
    EXPECT_EQ(values_of(image), (Values{1, 0, 0, 1, 0, 1}));
}

TEST_P(Hsv, FloatHueStaysBelowAFullTurn) {
    Image image = Picture::row(f32c3, {1, 0, 1e-9}).in(memory());
    to_hsv(image, image, ChannelOrder::rgb, HueRange::degrees);
    EXPECT_EQ(values_of(image), (Values{0, 1, 1}));
}

TEST_P(Hsv, RefusesARangeThatDoesNotSuitTheType) {
    Image bytes({1, 1}, u8c3, memory());
    Image floats({1, 1}, f32c3, memory());
    EXPECT_TRUE(fails(ErrorCode::unsupported_format, "to_hsv: range is degrees, which does not fit in u8c3",
                      [&] { to_hsv(bytes, bytes, ChannelOrder::rgb, HueRange::degrees); }));
    EXPECT_TRUE(fails(ErrorCode::unsupported_format, "from_hsv: range is half; accepted for f32c3: degrees",
                      [&] { from_hsv(floats, floats, ChannelOrder::rgb, HueRange::half); }));
}

}  // namespace
}  // namespace cuimg::test
