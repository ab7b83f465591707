#include "tests/support/operation_check.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(ColorMatrices);

// With these weights, float is exact on integers.
TEST_P(ColorMatrices, MixTheChannelsAndKeepAlpha) {
    const ColorMatrix matrix{{{1.5, -0.25, 0, 10}, {0, 0, 1, 0}, {0.125, 0.5, -1, 0.5}}};
    for (const Type type : {Type::u8, Type::u16, Type::f32}) {
        for (const Format format : {Format{type, 3}, Format{type, 4}}) {
            OperationCheck check{
                {format},
                format,
                [&](const Operands& o) { apply_color_matrix(o.in[0], o.out[0], matrix, o.options); },
                from_pixel([](const PixelValues& x) {
                    return PixelValues{1.5 * x[0] - 0.25 * x[1] + 10, x[2],
                                       0.125 * x[0] + 0.5 * x[1] - x[2] + 0.5, x[3]};
                })};
            check.draw = Draw::colors;
            if (type == Type::f32) check.tolerance = {2e-6};
            check.run(backend());
        }
    }
}

TEST_P(ColorMatrices, MustBeFinite) {
    Image image({1, 1}, u8c3, memory());
    EXPECT_TRUE(fails(invalid, "matrix", [&] { apply_color_matrix(image, image, {{{1, infinity}}}); }));
}

}  // namespace
}  // namespace cuimg::test
