// The operations on one sample.
#include <cfloat>
#include <cmath>

#include "tests/support/exact.hpp"
#include "tests/support/operation_check.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Functions);

enum class Accuracy { exact, transcendental };

struct Unary {
    const char* name;
    void (*call)(ConstImageView, ImageView, const ArithmeticOptions&, StreamRef);
    double (*reference)(Type type, double x, int scale);
    Accuracy accuracy = Accuracy::exact;

    Tolerance tolerance(Type type) const {
        if (accuracy == Accuracy::exact || type == Type::u8) return {};
        if (type == Type::f32) return {2 * FLT_TRUE_MIN, 2 * FLT_EPSILON};
        return type == Type::f16 ? Tolerance{0x1p-24, 0x1p-10} : Tolerance{1};
    }
};

double magnitude(Type /*type*/, double x, int scale) {
    return std::ldexp(std::abs(x), -scale);
}

double squared(Type type, double x, int scale) {
    if (is_float(type)) return std::ldexp(static_cast<float>(x * x), -scale);
    return Fraction{Big{static_cast<int>(x)} * static_cast<int>(x)}.scaled(scale).as(type);
}

double root(Type type, double x, int scale) {
    const double estimate = std::ldexp(std::sqrt(x), -scale);
    if (is_float(type) || x < 0 || estimate > 0x1p32) return estimate;
    // Compares x * 4^-scale with the square of the nearest tie.
    const auto below = static_cast<long long>(estimate);
    const Fraction radicand = Fraction{Big{4} * static_cast<int>(x)}.scaled(2 * scale);
    const Big tie = Big{2 * below + 1} * (2 * below + 1) * radicand.denominator;
    return static_cast<double>(
        radicand.numerator > tie || (radicand.numerator == tie && below % 2 == 1) ? below + 1 : below);
}

double logarithm(Type type, double x, int scale) {
    return !is_float(type) && x <= 0 ? type_min(type) : std::ldexp(std::log(x), -scale);
}

double exponential(Type /*type*/, double x, int scale) {
    return std::min<double>(std::ldexp(std::exp(x), -scale), FLT_MAX);
}

const std::array<Unary, 5> functions{{{"abs", cuimg::abs, magnitude},
                                      {"square", square, squared},
                                      {"sqrt", cuimg::sqrt, root},
                                      {"log", cuimg::log, logarithm, Accuracy::transcendental},
                                      {"exp", cuimg::exp, exponential, Accuracy::transcendental}}};

void expect_right_at_every_scale(const Picture& input, Memory memory) {
    const Type type = input.format.type;
    const Image src = input.in(memory);
    Image dst(src.size(), src.format(), memory);
    for (const Unary& function : functions) {
        for (int scale = -max_scale; scale <= max_scale; ++scale) {
            Picture expected = input;
            for (double& value : expected.values) {
                value = nearest(type, function.reference(type, value, scale));
            }
            function.call(src, dst, Scale{scale}, {});
            ASSERT_TRUE(same(Picture::read(dst), expected, function.tolerance(type)))
                << function.name << " " << to_string(type) << " at scale " << scale;
        }
    }
}

TEST_P(Functions, EveryValueOfUpToSixteenBitsAtEveryScale) {
    for (const Type type : {Type::u8, Type::u16, Type::s16}) {
        Values values;
        for (auto value = static_cast<int>(type_min(type)); value <= type_max(type); ++value) {
            values.push_back(value);
        }
        expect_right_at_every_scale(Picture::row({type, 1}, values), memory());
    }
}

TEST_P(Functions, EveryScaleOnWideIntegersAndFloats) {
    std::mt19937 random(1);
    Picture integers = Picture::random({5000, 1}, {Type::s32, 1}, random);
    // At scale -13, the roots of these are so near a tie that their doubles round the wrong way.
    integers.values[0] = 67108863;
    integers.values[1] = 268435454;
    expect_right_at_every_scale(integers, memory());
    for (const Type type : {Type::f16, Type::f32}) {
        expect_right_at_every_scale(Picture::random({2000, 1}, {type, 1}, random, Draw::colors), memory());
    }
}

TEST_P(Functions, TakeRegionsMasksAndAlpha) {
    int turn = 0;
    for (const Type type : all_types) {
        for (const Unary& function : functions) {
            SCOPED_TRACE(function.name);
            const Format format{type, turn++ % max_channels + 1};
            OperationCheck check{
                {format},
                format,
                [&](const Operands& o) { function.call(o.in[0], o.out[0], o.with(ArithmeticOptions()), {}); },
                from_sample([&](double x, int) { return function.reference(type, x, 0); })};
            check.tolerance = check.between_backends = function.tolerance(type);
            check.run(backend());
        }
    }
}

}  // namespace
}  // namespace cuimg::test
