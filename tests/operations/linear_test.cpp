#include <cmath>

#include "kernels/core/base.hpp"
#include "tests/support/operation_check.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Linear);

// The precision that a call computes in.
struct Precision {
    bool is_double;

    Precision(Type in, Type out) : is_double(in == Type::s32 || out == Type::s32) {}
    double product(double a, double b) const {
        return is_double ? a * b : static_cast<float>(a) * static_cast<float>(b);
    }
    double fused(double a, double b, double c) const {
        return is_double ? kernels::multiply_add(a, b, c)
                         : kernels::multiply_add(static_cast<float>(a), static_cast<float>(b),
                                                 static_cast<float>(c));
    }
};

TEST_P(Linear, InvertsEveryFormat) {
    for (const Format format : all_formats()) {
        OperationCheck check{
            {format},
            format,
            [](const Operands& o) { invert(o.in[0], o.out[0], o.options); },
            from_sample([&](double x, int) {
                return (is_float(format.type) ? 1 : type_min(format.type) + type_max(format.type)) - x;
            })};
        check.usual_alpha = Alpha::copy;
        check.run(backend());
        check.run(backend(), Scenario{{50, 2}, {}, {}, Masking::none, Alpha::process});
    }
}

TEST_P(Linear, ScalesEveryFormat) {
    constexpr PixelValues weights{0.3, 1.5, -2.25, 0.5};
    for (const Format format : all_formats()) {
        OperationCheck{{format},
                       format,
                       [&](const Operands& o) {
                           scale_channels(o.in[0], o.out[0], first(format.channels, weights), o.options);
                       },
                       from_sample([&](double x, int c) {
                           return Precision(format.type, format.type).product(x, weights.at(c));
                       })}
            .run(backend());
    }
}

TEST_P(Linear, ScalingCopiesAlphaThatHasNoWeight) {
    const Image src = Picture::row(u8c4, {10, 20, 30, 40}).in(memory());
    Image dst(src.size(), u8c4, memory());
    scale_channels(src, dst, {1, 2, 3});
    EXPECT_EQ(values_of(dst), (Values{10, 40, 90, 40}));
    scale_channels(src, dst, 0.25);
    EXPECT_EQ(values_of(dst), (Values{2, 5, 8, 40}));
}

TEST_P(Linear, BlendsEveryFormat) {
    for (const Format format : all_formats()) {
        const Precision precision(format.type, format.type);
        OperationCheck{{format, format},
                       format,
                       [](const Operands& o) { blend(o.in[0], o.in[1], o.out[0], 0.7, 0.5, o.options); },
                       from_samples([&](double a, double b) {
                           return precision.fused(a, 0.7, precision.product(b, 0.5));
                       })}
            .run(backend());
    }
}

TEST_P(Linear, ConvertsBetweenAllTypes) {
    constexpr PixelValues multipliers{1.0 / 255, 2.5, -1, 257};
    constexpr PixelValues offsets{0.25, -100, 3, 0.5};
    int turn = 0;
    for (const Type from : all_types) {
        for (const Type to : all_types) {
            const int channels = turn++ % max_channels + 1;
            const Precision precision(from, to);
            const auto stored = [&](double value) {
                return is_float(to) ? static_cast<float>(value) : value;
            };
            OperationCheck{{{from, channels}},
                           {to, channels},
                           [&](const Operands& o) {
                               convert(o.in[0], o.out[0], first(channels, multipliers),
                                       first(channels, offsets), o.options);
                           },
                           from_sample([&](double x, int c) {
                               return stored(precision.fused(x, multipliers.at(c), offsets.at(c)));
                           })}
                .run(backend());
            OperationCheck{{{from, 3}},
                           {to, 3},
                           [](const Operands& o) { convert(o.in[0], o.out[0]); },
                           from_sample([](double x, int) { return x; })}
                .run(backend(), Scenario{{500, 2}});
        }
    }
}

TEST_P(Linear, NarrowingSaturates) {
    const Image src =
        Picture::row(f32c1, {not_a_number, infinity, -infinity, 1e10, 0.5, 1.5, 2.5}).in(memory());
    Image dst(src.size(), u8c1, memory());
    convert(src, dst);
    EXPECT_EQ(values_of(dst), (Values{0, 255, 0, 255, 0, 2, 2}));
}

TEST_P(Linear, ConvertsEveryHalfAndEveryTieBetweenThem) {
    constexpr Format f16c1{Type::f16, 1};
    Values halves;
    Values floats;
    for (int bits = 0; bits < 1 << 16; ++bits) {
        const std::array bytes{static_cast<std::uint8_t>(bits), static_cast<std::uint8_t>(bits >> 8)};
        halves.push_back(decode(Type::f16, bytes.data()));
        if (bits == 0) continue;
        const auto tie = static_cast<float>((halves[bits - 1] + halves[bits]) / 2);
        floats.insert(floats.end(), {std::nextafter(tie, 0.0F), tie, std::nextafter(tie, 2 * tie)});
    }
    const auto call = [](const Operands& o) { convert(o.in[0], o.out[0]); };
    const Reference unchanged = from_sample([](double x, int) { return x; });
    OperationCheck{{f16c1}, f32c1, call, unchanged}.run(backend(), {Picture::row(f16c1, halves)});
    OperationCheck{{f32c1}, f16c1, call, unchanged}.run(backend(), {Picture::row(f32c1, floats)});
}

TEST_P(Linear, RefusesBadWeights) {
    Image image({1, 1}, u8c3, memory());
    EXPECT_TRUE(fails(invalid, "scale_channels: weights has 2 values", [&] {
        scale_channels(image, image, {1, 2});
    }));
    EXPECT_TRUE(fails(invalid, "scale_channels: weights has 0 values",
                      [&] { scale_channels(image, image, Scalar()); }));
    EXPECT_TRUE(fails(invalid, "blend: weight_b is 1e+300", [&] { blend(image, image, image, 1, 1e300); }));
    EXPECT_TRUE(fails(invalid, "convert: offset is NaN", [&] { convert(image, image, 1, not_a_number); }));
}

}  // namespace
}  // namespace cuimg::test
