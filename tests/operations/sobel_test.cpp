#include <algorithm>
#include <cmath>

#include "tests/support/operation_check.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Sobel);

enum class Result { x, y, l1, l2 };
constexpr std::array all_results{Result::x, Result::y, Result::l1, Result::l2};

int inside(int index, int length, Border border) {
    if (border == Border::replicate || length == 1) return std::clamp(index, 0, length - 1);
    if (index < 0) return 1;
    return index == length ? length - 2 : index;
}

double gradient(const Picture& image, int x, int y, int channel, Result result, Border border) {
    double dx = 0;
    double dy = 0;
    for (int j = -1; j <= 1; ++j) {
        for (int i = -1; i <= 1; ++i) {
            const double sample = image.at(inside(x + i, image.size.width, border),
                                           inside(y + j, image.size.height, border), channel);
            dx += sample * i * (2 - std::abs(j));
            dy += sample * j * (2 - std::abs(i));
        }
    }
    if (result == Result::l1) return std::abs(dx) + std::abs(dy);
    if (result == Result::l2) return std::sqrt(dx * dx + dy * dy);
    return result == Result::x ? dx : dy;
}

OperationCheck sobel_check(Format input, Type output, Result result, Border border) {
    const auto call = [=](const Operands& o) {
        const FilterOptions options = o.with(FilterOptions(border));
        if (result == Result::x || result == Result::y)
            return sobel(o.in[0], o.out[0], result == Result::x ? Axis::x : Axis::y, options);
        sobel_magnitude(o.in[0], o.out[0], result == Result::l1 ? Norm::l1 : Norm::l2, options);
    };
    const auto reference = [=](const std::vector<Picture>& inputs, int x, int y) {
        PixelValues pixel{};
        for (int c = 0; c < input.channels; ++c) {
            const double value = gradient(inputs[0], x, y, c, result, border);
            pixel.at(c) = output == Type::u8 || output == Type::u16 ? std::abs(value) : value;
        }
        return pixel;
    };
    OperationCheck check{{input}, {output, input.channels}, call, reference};
    check.works_in_place = false;
    return check;
}

TEST_P(Sobel, WorksOnEveryFormat) {
    constexpr std::array<std::array<Type, 2>, 6> types{{{Type::u8, Type::u8},
                                                        {Type::u8, Type::u16},
                                                        {Type::u8, Type::s16},
                                                        {Type::u8, Type::f32},
                                                        {Type::u16, Type::u16},
                                                        {Type::u16, Type::f32}}};
    for (const auto& [in, out] : types) {
        for (int channels = 1; channels <= max_channels; ++channels) {
            for (const Result result : all_results) {
                SCOPED_TRACE(static_cast<int>(result));
                const OperationCheck check = sobel_check({in, channels}, out, result, Border::reflect101);
                check.run(backend());
                check.run(backend(), Scenario{{528, 17}});  // Aligned throughout.
            }
        }
    }
}

TEST_P(Sobel, IsRightAroundEveryTileEdge) {
    for (const Border border : {Border::reflect101, Border::replicate}) {
        for (const OperationCheck& check : {sobel_check(u8c1, Type::s16, Result::l1, border),
                                            sobel_check(u8c3, Type::u8, Result::x, border)}) {
            for (const int width :
                 {1, 2, 3, 5, 15, 16, 17, 170, 171, 172, 255, 256, 257, 272, 511, 512, 513, 529}) {
                for (const int height : {1, 2, 15, 16, 17, 33}) {
                    check.run(backend(), Scenario{{width, height},
                                                  {0, -width * check.output.channels & 15},
                                                  {0, -width * check.output.channels & 15}});
                    check.run(backend(), Scenario{{width, height}, {height % 16, 1}, {width % 16, 3}});
                }
            }
        }
    }
}

TEST_P(Sobel, TakesVeryTallAndVeryWideImages) {
    const OperationCheck check = sobel_check(u8c1, Type::u8, Result::l1, Border::reflect101);
    check.run(backend(), Scenario{{1, 2200000}});
    check.run(backend(), Scenario{{1100000, 2}});
}

TEST_P(Sobel, ReachesItsExtremes) {
    std::mt19937 random(1);
    Picture black_and_white = Picture::random({512, 64}, u8c1, random);
    for (double& value : black_and_white.values) value = value < 128 ? 0 : 255;
    for (const Result result : all_results)
        sobel_check(u8c1, Type::s16, result, Border::reflect101).run(backend(), {black_and_white});
}

TEST_P(Sobel, IgnoresThePaddingBetweenRows) {
    const Image padded = Picture::of({8, 3}, u8c1, {10, 20, 40, 255, 255, 255, 255, 255}).in(memory());
    Image dx({3, 3}, s16c1, memory());
    sobel(padded.roi({0, 0, 3, 3}), dx, Axis::x);
    EXPECT_TRUE(same(Picture::read(dx), Picture::of({3, 3}, s16c1, {0, 120, 0})));
    sobel(padded.roi({0, 0, 3, 3}), dx, Axis::x, Border::replicate);
    EXPECT_TRUE(same(Picture::read(dx), Picture::of({3, 3}, s16c1, {40, 120, 80})));
}

TEST_P(Sobel, RefusesToWorkInPlace) {
    const Picture picture = Picture::of({4, 5}, u8c1, {1, 50, 200});
    Image image = picture.in(memory());
    EXPECT_TRUE(fails(ErrorCode::overlap, "sobel: dst overlaps src", [&] { sobel(image, image, Axis::x); }));
    EXPECT_TRUE(fails(ErrorCode::overlap, "sobel_magnitude: dst overlaps src", [&] {
        sobel_magnitude(image.roi({0, 0, 4, 4}), image.roi({0, 1, 4, 4}), Norm::l1);
    }));
    EXPECT_TRUE(same(Picture::read(image), picture));
}

}  // namespace
}  // namespace cuimg::test
