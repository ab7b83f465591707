#include <algorithm>
#include <cmath>
#include <numeric>

#include "tests/support/filter_check.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Derivatives);
using DerivativesOnTheGpu = GpuTest;

// Sobel's weights are repeated sums and differences of neighbours.
Values sobel_weights(int size, int order) {
    Values weights{1};
    for (int step = 1; step < size; ++step) {
        Values next(step + 1);
        for (int i = 0; i < step; ++i) {
            next[i] += step <= order ? -weights[i] : weights[i];
            next[i + 1] += weights[i];
        }
        weights = next;
    }
    return weights;
}

struct Variant {
    DerivativeOptions options;
    int size;
    Values along_x;
    Values along_y;

    Variant(Aperture aperture, int side, int order, double multiplier)
        : options(aperture, order == 1 ? Derivative::first : Derivative::second, Multiplier{multiplier}),
          size(side) {
        const Values smoothing = aperture == Aperture::scharr ? Values{3, 10, 3} : sobel_weights(size, 0);
        along_x = outer_product(sobel_weights(size, order), smoothing);
        along_y = outer_product(smoothing, sobel_weights(size, order));
    }

    double dx(const Neighborhood& around) const { return around.weighted(size, along_x); }
    double dy(const Neighborhood& around) const { return around.weighted(size, along_y); }
    double weight() const {
        return std::accumulate(along_x.begin(), along_x.end(), 0.0,
                               [](double sum, double w) { return sum + std::abs(w); });
    }
};

// The multipliers are powers of two, so the results stay exact.
const std::array<Variant, 7> variants{{{Aperture::three, 3, 1, 1},
                                       {Aperture::scharr, 3, 1, 1},
                                       {Aperture::five, 5, 1, 0.25},
                                       {Aperture::seven, 7, 1, 1},
                                       {Aperture::three, 3, 2, 2},
                                       {Aperture::five, 5, 2, 1},
                                       {Aperture::seven, 7, 2, 0x1p-12}}};

// `weight` is the sum of the weights' absolute values.
void check_derivative(Backend backend, Format input, Type output, Border border, double multiplier,
                      double weight, const FilterCall& call,
                      const std::function<double(const Neighborhood&)>& value) {
    OperationCheck check = filter_check(input, output, border, call, [&](const Neighborhood& around) {
        const double result = value(around) * multiplier;
        return output == Type::u8 || output == Type::u16 ? std::abs(result) : result;
    });
    if (input.type == Type::f32) {
        check.tolerance.absolute = output == Type::f32 ? 1e-6 * weight * multiplier : 1;
    }
    // Beyond 2^24 an integer sum is rounded on its way to float.
    if (input.type != Type::u8 && input.type != Type::f32 && multiplier < 0x1p-8 && output != Type::f32) {
        check.tolerance.absolute = 1;
    }
    run_filter(check, backend);
}

// Every format for the first three variants, which reach all the kernels, and a few for the rest.
template <class Visit>
void for_each_variant(Visit visit) {
    for (const Variant& variant : variants) {
        SCOPED_TRACE(testing::Message() << "variant " << &variant - variants.data());
        for_each_filter_format([&](Format input, Type output, Border border) {
            if (&variant < &variants[3] ||
                (output == Type::s16 && (input.type != Type::u8 || input.channels == 3))) {
                visit(variant, input, output, border);
            }
        });
    }
}

TEST_P(Derivatives, AlongX) {
    for_each_variant([](const Variant& v, Format input, Type output, Border border) {
        check_derivative(
            backend(), input, output, border, v.options.multiplier, v.weight(),
            [&](auto src, auto dst, auto shared) { sobel(src, dst, Axis::x, with(shared, v.options)); },
            [&](auto& around) { return v.dx(around); });
    });
}

TEST_P(Derivatives, AlongY) {
    for_each_variant([](const Variant& v, Format input, Type output, Border border) {
        check_derivative(
            backend(), input, output, border, v.options.multiplier, v.weight(),
            [&](auto src, auto dst, auto shared) { sobel(src, dst, Axis::y, with(shared, v.options)); },
            [&](auto& around) { return v.dy(around); });
    });
}

TEST_P(Derivatives, L1Magnitude) {
    for_each_variant([](const Variant& v, Format input, Type output, Border border) {
        check_derivative(
            backend(), input, output, border, v.options.multiplier, 2 * v.weight(),
            [&](auto src, auto dst, auto shared) {
                sobel_magnitude(src, dst, Norm::l1, with(shared, v.options));
            },
            [&](auto& around) { return std::abs(v.dx(around)) + std::abs(v.dy(around)); });
    });
}

TEST_P(Derivatives, L2Magnitude) {
    for_each_variant([](const Variant& v, Format input, Type output, Border border) {
        check_derivative(
            backend(), input, output, border, v.options.multiplier, 2 * v.weight(),
            [&](auto src, auto dst, auto shared) {
                sobel_magnitude(src, dst, Norm::l2, with(shared, v.options));
            },
            [&](auto& around) {
                return std::sqrt(v.dx(around) * v.dx(around) + v.dy(around) * v.dy(around));
            });
    });
}

// The GPU computes it in floats and the CPU in double. Dark pixels give many exact ties.
TEST_F(DerivativesOnTheGpu, L2MagnitudeHasTheCpusBits) {
    std::mt19937 random(1);
    for (const Format input : {u8c1, Format{Type::u16, 1}}) {
        Image on_cpu = Picture::random({1000, 500}, input, random).in(Memory::host);
        const ImageView dark = on_cpu.roi({0, 0, 1000, 100});
        bitwise_and(dark, 7, dark);
        const Image src = upload(on_cpu);
        for (const Type output : {Type::u8, Type::u16, Type::s16, Type::f32}) {
            Image expected(on_cpu.size(), {output, 1}, Memory::host);
            Image result(on_cpu.size(), {output, 1}, Memory::device);
            for (const Aperture aperture : {Aperture::three, Aperture::five, Aperture::seven}) {
                for (const double multiplier : {1.0, 0.5, -0.1, 1 / 640.0, 0.0, 1e-40, 1e36}) {
                    const DerivativeOptions options{aperture, Multiplier{multiplier}};
                    sobel_magnitude(on_cpu, expected, Norm::l2, options);
                    sobel_magnitude(src, result, Norm::l2, options);
                    ASSERT_TRUE(same(Picture::read(result), Picture::read(expected))) << multiplier;
                }
            }
        }
    }
}

TEST_P(Derivatives, BothAxesEqualEachAlone) {
    for_each_variant([](const Variant& v, Format input, Type output, Border border) {
        if (output != Type::s16 && output != Type::f32) return;
        std::mt19937 random(1);
        const DerivativeOptions options = with(BorderOptions(border), v.options);
        for (const int offset : {0, 1}) {
            const Picture zeros = Picture::of({272, 10}, {output, input.channels}, {0});
            const Image src = Picture::random(zeros.size, input, random, Draw::colors).in(memory());
            const PlacedImage dx(zeros, memory(), {}, Surround::guard_bytes);
            const PlacedImage dy(zeros, memory(), {offset, offset}, Surround::guard_bytes);
            sobel(src, dx.view(), dy.view(), options);
            Image alone = zeros.in(memory());
            for (const Axis axis : {Axis::x, Axis::y}) {
                const PlacedImage& together = axis == Axis::x ? dx : dy;
                sobel(src, alone, axis, options);
                ASSERT_TRUE(same(Picture::read(together.view()), Picture::read(alone)));
                ASSERT_TRUE(together.guards_intact());
            }
        }
    });
}

TEST_P(Derivatives, Direction) {
    for (const Variant& v : {variants[0], variants[2], variants[3]}) {
        for_each_filter_format([&](Format input, Type output, Border border) {
            // Where floats are nearly flat, their rounding decides the direction.
            if (output != Type::f32 || input.type == Type::f32) return;
            OperationCheck check = filter_check(
                input, output, border,
                [&](auto src, auto dst, auto shared) { sobel_direction(src, dst, with(shared, v.options)); },
                [&](const Neighborhood& around) {
                    return std::fmod(std::atan2(v.dy(around), v.dx(around)) * 45 / std::atan(1.0) + 360,
                                     360) *
                           v.options.multiplier;
                });
            check.tolerance.absolute = 1e-4;
            run_filter(check, backend());
        });
    }
}

TEST_P(Derivatives, DirectionOfFloatRamps) {
    const std::array<std::array<double, 3>, 6> slopes_and_angles{
        {{0.5, 0, 0}, {0, 0.5, 90}, {-0.5, 0, 180}, {0, -0.5, 270}, {0.5, -0.5, 315}, {0, 0, 0}}};
    for (const auto& [along_x, along_y, degrees] : slopes_and_angles) {
        Picture ramp = Picture::of({3, 3}, f32c1, {0});
        for (int i = 0; i < 9; ++i) {
            ramp.at(i % 3, i / 3, 0) = along_x * (i % 3) + along_y * std::floor(i / 3.0);
        }
        Image direction({3, 3}, f32c1, memory());
        sobel_direction(ramp.in(memory()), direction);
        EXPECT_NEAR(Picture::read(direction).at(1, 1, 0), degrees, 1e-4);
    }
}

TEST_P(Derivatives, Laplacian) {
    for (const Neighbors neighbors : {Neighbors::four, Neighbors::eight}) {
        const Values weights = neighbors == Neighbors::four ? Values{0, 1, 0, 1, -4, 1, 0, 1, 0}
                                                            : Values{1, 1, 1, 1, -8, 1, 1, 1, 1};
        for (const double multiplier : {1.0, 0.5}) {
            for_each_filter_format([&](Format input, Type output, Border border) {
                check_derivative(
                    backend(), input, output, border, multiplier, 16,
                    [&](auto src, auto dst, auto shared) {
                        laplacian(src, dst, neighbors,
                                  with(shared, LaplacianOptions(Multiplier{multiplier})));
                    },
                    [&](auto& around) { return around.weighted(3, weights); });
            });
        }
    }
}

TEST_P(Derivatives, LaplacianTakesAMultiplier) {
    Picture spot = Picture::of({5, 5}, u8c1, {0});
    spot.at(2, 2, 0) = 10;
    Image dst({5, 5}, s16c1, memory());
    laplacian(spot.in(memory()), dst, Neighbors::four, Multiplier{2});
    EXPECT_EQ(values_of(dst.roi({1, 1, 3, 3})), (Values{0, 20, 0, 20, -80, 20, 0, 20, 0}));
}

TEST_P(Derivatives, ReachTheirExtremes) {
    std::mt19937 random(1);
    Picture blocks = Picture::of({512, 64}, u8c1, {0});
    const Picture noise = Picture::random(blocks.size, u8c1, random);
    for (int y = 0; y < 64; ++y) {
        for (int x = 0; x < 512; ++x) {
            blocks.at(x, y, 0) = noise.at(x / (1 + y / 16), y / (1 + y / 16), 0) < 128 ? 0 : 255;
        }
    }
    for (const Variant& v : {variants[0], variants[1], Variant(Aperture::five, 5, 1, 1)}) {
        filter_check(
            u8c1, Type::s16, Border::reflect101,
            [&](auto src, auto dst, auto) { sobel_magnitude(src, dst, Norm::l1, v.options); },
            [&](auto& around) { return std::abs(v.dx(around)) + std::abs(v.dy(around)); })
            .run(backend(), {blocks});
    }
}

TEST_P(Derivatives, IgnoreThePaddingBetweenRows) {
    const Image padded = Picture::of({8, 3}, u8c1, {10, 20, 40, 255, 255, 255, 255, 255}).in(memory());
    Image dx({3, 3}, s16c1, memory());
    sobel(padded.roi({0, 0, 3, 3}), dx, Axis::x);
    EXPECT_TRUE(same(Picture::read(dx), Picture::of({3, 3}, s16c1, {0, 120, 0})));
    sobel(padded.roi({0, 0, 3, 3}), dx, Axis::x, Border::replicate);
    EXPECT_TRUE(same(Picture::read(dx), Picture::of({3, 3}, s16c1, {40, 120, 80})));
}

TEST_P(Derivatives, IgnoreAnInfinityThatHasNoWeight) {
    const Image src = Picture::of({3, 3}, f32c1, {1, infinity, 2}).in(memory());
    Image dx({3, 3}, f32c1, memory());
    sobel(src, dx, Axis::x);
    EXPECT_EQ(Picture::read(dx).at(1, 1, 0), 4);
}

TEST_P(Derivatives, RefuseWhatTheyDoNotHave) {
    const Image src({2, 2}, u8c1, memory());
    Image dst({2, 2}, s16c1, memory());
    EXPECT_TRUE(fails(invalid, "accepted with Scharr's aperture: first", [&] {
        sobel(src, dst, Axis::x, {Aperture::scharr, Derivative::second});
    }));
    EXPECT_TRUE(
        fails(invalid, "multiplier is NaN", [&] { sobel(src, dst, Axis::x, Multiplier{not_a_number}); }));
    EXPECT_TRUE(fails(ErrorCode::overlap, "dy overlaps dx", [&] { sobel(src, dst, dst); }));
    EXPECT_TRUE(fails(ErrorCode::unsupported_format, "accepted where src is u8c1: f32c1",
                      [&] { sobel_direction(src, dst); }));
}

TEST_P(Derivatives, AStepKeepsTheirSignAndSize) {
    Image dx({4, 1}, f32c1, memory());
    Image dy({4, 1}, f32c1, memory());
    Pipeline(u8c1).sobel(Axis::x).convert(Type::f32).run(Picture::row(u8c1, {200, 200, 0, 0}).in(memory()),
                                                         dx);
    EXPECT_EQ(values_of(dx), (Values{0, -800, -800, 0}));
    Pipeline(u16c1).sobel().run(Picture::row(u16c1, {0, 0, 40000, 40000}).in(memory()), {dx, dy});
    EXPECT_EQ(values_of(dx), (Values{0, 160000, 160000, 0}));
}

}  // namespace
}  // namespace cuimg::test
