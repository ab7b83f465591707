#include <cmath>

#include "tests/support/operation_check.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Compositing);

double opaque(Type type) {
    return is_float(type) ? 1 : type_max(type);
}

TEST_P(Compositing, ByAnAlphaImage) {
    for (const Type type : {Type::u8, Type::u16, Type::f32}) {
        for (const Format format : {Format{type, 1}, Format{type, 3}, Format{type, 4}}) {
            OperationCheck check{
                {format, format, {type, 1}},
                format,
                [](const Operands& o) { composite(o.in[0], o.in[1], o.in[2], o.out[0], o.options); },
                [type](const std::vector<Picture>& in, int x, int y) {
                    const double share = in[2].at(x, y, 0) / opaque(type);
                    PixelValues result = in[0].pixel(x, y);
                    for (int c = 0; c < max_channels; ++c)
                        result[c] = result[c] * share + in[1].pixel(x, y)[c] * (1 - share);
                    return result;
                }};
            check.draw = Draw::colors;
            if (type != Type::u8) check.tolerance = {is_float(type) ? 1e-6 : 1};
            check.run(backend());
        }
    }
}

TEST_P(Compositing, OverWithStraightAlpha) {
    for (const Type type : {Type::u8, Type::u16, Type::f32}) {
        const Format format{type, 4};
        OperationCheck check{{format, format},
                             format,
                             [](const Operands& o) { composite_over(o.in[0], o.in[1], o.out[0], o.options); },
                             [type](const std::vector<Picture>& in, int x, int y) {
                                 const PixelValues top = in[0].pixel(x, y);
                                 const PixelValues bottom = in[1].pixel(x, y);
                                 const double of_bottom = bottom[3] * (1 - top[3] / opaque(type));
                                 PixelValues result{0, 0, 0, top[3] + of_bottom};
                                 for (int c = 0; c < 3 && result[3] > 0; ++c)
                                     result[c] = (top[c] * top[3] + bottom[c] * of_bottom) / result[3];
                                 return result;
                             }};
        check.draw = Draw::colors;
        check.tolerance = {is_float(type) ? 1e-6 : 1};
        check.run(backend());
    }
}

TEST_P(Compositing, OverHalfTransparentAndWhollyTransparentPixels) {
    Image top = Picture::row(u8c4, {255, 0, 0, 128, 9, 9, 9, 0}).in(memory());
    composite_over(top, Picture::row(u8c4, {0, 0, 255, 128, 7, 7, 7, 0}).in(memory()), top);
    EXPECT_EQ(values_of(top), (Values{170, 0, 85, 192, 0, 0, 0, 0}));
}

// `color(x, alpha, type)` gives each of the three colours.
template <class Call, class Color>
void check_colors_by_alpha(Backend backend, const Call& call, const Color& color) {
    for (const Type type : {Type::u8, Type::u16, Type::f32}) {
        const auto reference = [&](PixelValues pixel) {
            for (int c = 0; c < 3; ++c) pixel.at(c) = color(pixel.at(c), pixel[3], type);
            return pixel;
        };
        OperationCheck{{{type, 4}}, {type, 4}, call, from_pixel(reference)}.run(backend);
    }
}

TEST_P(Compositing, Premultiplies) {
    check_colors_by_alpha(
        backend(), [](const Operands& o) { premultiply(o.in[0], o.out[0], o.options); },
        [](double x, double alpha, Type type) { return x * alpha / opaque(type); });
}

TEST_P(Compositing, Unpremultiplies) {
    check_colors_by_alpha(
        backend(), [](const Operands& o) { unpremultiply(o.in[0], o.out[0], o.options); },
        [](double x, double alpha, Type type) {
            if (alpha == 0) return x;
            return is_float(type) ? x / alpha : std::floor(x * opaque(type) / alpha + 0.5);
        });
}

}  // namespace
}  // namespace cuimg::test
