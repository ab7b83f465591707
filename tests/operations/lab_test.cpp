#include <algorithm>
#include <cmath>

#include "tests/support/operation_check.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Lab);

// RGB is from 0 to 1.
PixelValues exact_lab(PixelValues color) {
    for (int c = 0; c < 3; ++c)
        color[c] = color[c] <= 0.04045 ? color[c] / 12.92 : std::pow((color[c] + 0.055) / 1.055, 2.4);
    const auto curve = [&](double red, double green, double blue, double white) {
        const double share = (red * color[0] + green * color[1] + blue * color[2]) / white;
        return share > 0.008856 ? std::cbrt(share) : 7.787 * share + 16.0 / 116;
    };
    const double x = curve(0.412453, 0.357580, 0.180423, 0.950456);
    const double y = curve(0.212671, 0.715160, 0.072169, 1);
    const double z = curve(0.019334, 0.119193, 0.950227, 1.088754);
    return {116 * y - 16, 500 * (x - y), 200 * (y - z), color[3]};
}

PixelValues exact_rgb(const PixelValues& lab) {
    const auto share = [](double curved) {
        return curved > 0.206893 ? curved * curved * curved : (curved - 16.0 / 116) / 7.787;
    };
    const double y = (lab[0] + 16) / 116;
    const auto channel = [&](double of_x, double of_y, double of_z) {
        const double light = std::clamp(of_x * 0.950456 * share(y + lab[1] / 500) + of_y * share(y) +
                                            of_z * 1.088754 * share(y - lab[2] / 200),
                                        0.0, 1.0);
        return light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
    };
    return {channel(3.240479, -1.53715, -0.498535), channel(-0.969256, 1.875991, 0.041556),
            channel(0.055648, -0.204043, 1.057311), lab[3]};
}

// Every third value of each channel, and 255.
Picture spread_of_bytes() {
    Values values;
    for (int i = 0; i < 86 * 86 * 86; ++i) {
        for (const int step : {i % 86, i / 86 % 86, i / (86 * 86)}) values.push_back(3 * step);
    }
    return Picture::of({86 * 86, 86}, u8c3, values);
}

// The largest distance of a result from its exact value, which is not rounded.
template <class Exact>
double worst_error(const Picture& input, const Picture& result, Exact exact_of) {
    double worst = 0;
    for (int y = 0; y < input.size.height; ++y) {
        for (int x = 0; x < input.size.width; ++x) {
            const PixelValues exact = exact_of(input.pixel(x, y));
            for (int c = 0; c < 3; ++c) worst = std::max(worst, std::abs(result.at(x, y, c) - exact[c]));
        }
    }
    return worst;
}

TEST_P(Lab, BytesAreWithinSixTenths) {
    const Picture input = spread_of_bytes();
    Image image = input.in(memory());
    to_lab(image, image, rgb);
    EXPECT_LE(
        worst_error(input, Picture::read(image),
                    [](const PixelValues& color) {
                        const PixelValues lab = exact_lab({color[0] / 255, color[1] / 255, color[2] / 255});
                        return PixelValues{lab[0] * 2.55, lab[1] + 128, lab[2] + 128};
                    }),
        0.6);

    input.write(image);
    from_lab(image, image, ChannelOrder::bgr);
    EXPECT_LE(
        worst_error(input, Picture::read(image),
                    [](const PixelValues& lab) {
                        const PixelValues color = exact_rgb({lab[0] / 2.55, lab[1] - 128, lab[2] - 128});
                        return PixelValues{color[2] * 255, color[1] * 255, color[0] * 255};
                    }),
        0.6);
}

TEST_P(Lab, FloatsInEitherOrder) {
    for (const int channels : {3, 4}) {
        const Format format{Type::f32, channels};
        OperationCheck check{
            {format},
            format,
            [](const Operands& o) { to_lab(o.in[0], o.out[0], ChannelOrder::bgr, o.options); },
            from_pixel([](const PixelValues& x) {
                return exact_lab({x[2], x[1], x[0], x[3]});
            })};
        check.draw = Draw::colors;
        check.tolerance = {0.001};
        check.run(backend());
        check.call = [](const Operands& o) { from_lab(o.in[0], o.out[0], rgb, o.options); };
        check.reference = from_pixel(exact_rgb);
        check.tolerance = {1e-5};
        check.run(backend());
    }
}

TEST_P(Lab, KnownColorsAndClipping) {
    Image image = Picture::row(f32c3, {1, 0, 0, 7, -1, not_a_number}).in(memory());
    to_lab(image, image, rgb);
    EXPECT_TRUE(same(Picture::read(image), Picture::of({2, 1}, f32c3, {53.241, 80.094, 67.202}), {0.001}));
    image = Picture::row(f32c3, {1.1, 68.35, 64.09, 53.241, 80.094, 67.202}).in(memory());
    from_lab(image, image, rgb);
    EXPECT_TRUE(same(Picture::read(image), Picture::row(f32c3, {0.333, 0, 0, 1, 0, 0}), {0.001}));
}

}  // namespace
}  // namespace cuimg::test
