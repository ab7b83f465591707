// The operations on two samples.
#include <cmath>

#include "tests/support/exact.hpp"
#include "tests/support/operation_check.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Arithmetic);

struct Binary {
    const char* name;
    void (*on_images)(ConstImageView, ConstImageView, ImageView, const ArithmeticOptions&, StreamRef);
    void (*with_constant)(ConstImageView, const Scalar&, ImageView, const ArithmeticOptions&, StreamRef);
    Fraction (*exact)(Big a, Big b);
    double (*real)(double a, double b);
    Rounding rounding = Rounding::half_to_even;

    double of_integers(Type type, double a, double b, int scale) const {
        return exact(static_cast<long long>(a), static_cast<long long>(b)).scaled(scale).as(type, rounding);
    }

    // The double result of two floats rounds to their float result.
    double of_reals(Type type, double a, double b, int scale) const {
        const auto in_precision = [&](double x) { return type == Type::s32 ? x : static_cast<float>(x); };
        const double result = std::ldexp(in_precision(real(a, in_precision(b))), -scale);
        if (is_float(type) || rounding == Rounding::half_to_even) return result;
        return rounding == Rounding::toward_zero ? std::trunc(result) : std::round(result);
    }

    double of_samples(Type type, double a, double b, int scale) const {
        return is_float(type) ? of_reals(type, a, b, scale) : of_integers(type, a, b, scale);
    }
};

template <Rounding Rule>
Binary division(const char* name) {
    return {
        name,
        [](ConstImageView a, ConstImageView b, ImageView dst, const ArithmeticOptions& options, StreamRef) {
            divide(a, b, dst, {options, Rule});
        },
        [](ConstImageView a, const Scalar& b, ImageView dst, const ArithmeticOptions& options, StreamRef) {
            divide(a, b, dst, {options, Rule});
        },
        [](Big a, Big b) {
            return Fraction{a, b};
        },
        [](double a, double b) { return a / b; },
        Rule};
}

const std::array<Binary, 10> binary_operations{{
    {"add", add, add, [](Big a, Big b) { return Fraction{a + b}; }, [](double a, double b) { return a + b; }},
    {"subtract", subtract, subtract, [](Big a, Big b) { return Fraction{a - b}; },
     [](double a, double b) { return a - b; }},
    {"subtract from",
     [](ConstImageView a, ConstImageView b, ImageView dst, const ArithmeticOptions& options, StreamRef) {
         subtract(b, a, dst, options);
     },
     [](ConstImageView a, const Scalar& b, ImageView dst, const ArithmeticOptions& options, StreamRef) {
         subtract(b, a, dst, options);
     },
     [](Big a, Big b) { return Fraction{b - a}; }, [](double a, double b) { return b - a; }},
    {"multiply", multiply, multiply, [](Big a, Big b) { return Fraction{a * b}; },
     [](double a, double b) { return a * b; }},
    division<Rounding::half_to_even>("divide"),
    division<Rounding::half_away_from_zero>("divide, ties away"),
    division<Rounding::toward_zero>("divide toward zero"),
    {"absdiff", absdiff, absdiff, [](Big a, Big b) { return Fraction{a < b ? b - a : a - b}; },
     [](double a, double b) { return std::abs(a - b); }},
    {"minimum", minimum, minimum, [](Big a, Big b) { return Fraction{std::min(a, b)}; },
     [](double a, double b) { return std::isnan(b) ? b : std::min(a, b); }},
    {"maximum", maximum, maximum, [](Big a, Big b) { return Fraction{std::max(a, b)}; },
     [](double a, double b) { return std::isnan(b) ? b : std::max(a, b); }},
}};

// Every pair of some values: `a` varies along the rows, and `b` is one value a row, so it can be a constant
// too.
class Pairs {
public:
    Pairs(Type type, const Values& values, Memory memory)
        : values_(values),
          a_(Picture::of(size(), {type, 1}, values).in(memory)),
          b_(size(), {type, 1}, memory),
          dst_(size(), {type, 1}, memory) {
        for (int y = 0; y < size().height; ++y) fill(b_.roi(row(y)), values[y]);
    }

    template <class Reference, class OnImages, class WithConstant>
    testing::AssertionResult agree(Reference reference, OnImages on_images, WithConstant with_constant) {
        Picture expected{size(), dst_.format(), {}};
        for (const double b : values_) {
            for (const double a : values_) {
                expected.values.push_back(nearest(dst_.format().type, reference(a, b)));
            }
        }
        fill(dst_, 77);
        on_images(a_, b_, dst_);
        if (auto result = same(Picture::read(dst_), expected); !result) return result << " on images";
        fill(dst_, 77);
        for (int y = 0; y < size().height; ++y) with_constant(a_.roi(row(y)), values_[y], dst_.roi(row(y)));
        return same(Picture::read(dst_), expected) << " with a constant";
    }

    testing::AssertionResult agree(const Binary& operation, int scale) {
        const ArithmeticOptions options{Scale{scale}};
        return agree(
                   [&](double a, double b) { return operation.of_samples(dst_.format().type, a, b, scale); },
                   [&](auto& a, auto& b, auto& dst) { operation.on_images(a, b, dst, options, {}); },
                   [&](auto a, double b, auto dst) { operation.with_constant(a, b, dst, options, {}); })
               << ": " << operation.name << " " << to_string(dst_.format()) << " at scale " << scale;
    }

private:
    Size size() const { return {static_cast<int>(values_.size()), static_cast<int>(values_.size())}; }
    Rect row(int y) const { return {0, y, size().width, 1}; }

    Values values_;
    Image a_;
    Image b_;
    Image dst_;
};

// All of u8. Of another type, its corners, the values that NPP gets wrong, and random ones.
Values telling_values(Type type, Draw draw = Draw::anything) {
    Values values;
    std::mt19937 random(1);
    for (int i = 0; i < (type == Type::u8 ? 256 : 100); ++i) {
        values.push_back(type == Type::u8 ? i : random_sample(type, draw, random));
    }
    if (type == Type::u8 || draw == Draw::colors) return values;
    for (const double value :
         {-infinity, -1.0, -0.0, 0.0, 1.0, 2.0, 3.0, 7.0, 16385.0, 1073741823.0, infinity, not_a_number}) {
        values.push_back(nearest(type, value));
    }
    return values;
}

TEST_P(Arithmetic, EveryIntegerPairIsExactAtEveryScale) {
    for (const Type type : {Type::u8, Type::u16, Type::s16, Type::s32}) {
        Pairs pairs(type, telling_values(type), memory());
        for (const Binary& operation : binary_operations) {
            for (int scale = -max_scale; scale <= max_scale; ++scale) {
                ASSERT_TRUE(pairs.agree(operation, scale));
            }
        }
    }
}

TEST_P(Arithmetic, EveryFloatPairFollowsIeee) {
    for (const Type type : {Type::f16, Type::f32}) {
        Pairs anything(type, telling_values(type), memory());
        Pairs moderate(type, telling_values(type, Draw::colors), memory());
        for (const Binary& operation : binary_operations) {
            ASSERT_TRUE(anything.agree(operation, 0));
            for (const int scale : {-31, -3, 5, 31}) ASSERT_TRUE(moderate.agree(operation, scale));
        }
    }
}

TEST_P(Arithmetic, EveryScaledProductIsRoundedDown) {
    for (const Type type : all_types) {
        const auto reference = [&](double a, double b) -> double {
            if (is_float(type)) return static_cast<float>(a * b);
            const long long product = static_cast<long long>(a) * static_cast<long long>(b);
            const auto max = static_cast<long long>(type_max(type));
            return Fraction{product - (product % max + max) % max, max}.as(type);
        };
        EXPECT_TRUE(Pairs(type, telling_values(type), memory())
                        .agree(
                            reference, [](auto& a, auto& b, auto& dst) { multiply_scaled(a, b, dst); },
                            [](auto a, double b, auto dst) { multiply_scaled(a, b, dst); }))
            << to_string(type);
    }
}

// Each operation and type gets one channel count, in turn, since the kernels are blind to it.
template <class Visit>
void for_each_operation_and_type(Visit visit) {
    int turn = 0;
    for (const Type type : all_types) {
        for (const Binary& operation : binary_operations) {
            SCOPED_TRACE(operation.name);
            visit(operation, Format{type, turn++ % max_channels + 1}, is_float(type) ? 0 : 1);
        }
        ++turn;
    }
}

TEST_P(Arithmetic, TakesRegionsMasksAndAlpha) {
    for_each_operation_and_type([](const Binary& operation, Format format, int scale) {
        if (operation.name == std::string("subtract from")) return;  // On images it is subtract again.
        OperationCheck{
            {format, format},
            format,
            [&](const Operands& o) {
                operation.on_images(o.in[0], o.in[1], o.out[0], o.with(ArithmeticOptions{Scale{scale}}), {});
            },
            from_samples([&](double a, double b) { return operation.of_samples(format.type, a, b, scale); })}
            .run(backend());
    });
}

OperationCheck constant_check(const Binary& operation, Format format, int scale, const PixelValues& constant,
                              double (Binary::*reference)(Type, double, double, int) const) {
    return {{format},
            format,
            [=](const Operands& o) {
                operation.with_constant(o.in[0], first(format.channels, constant), o.out[0],
                                        o.with(ArithmeticOptions{Scale{scale}}), {});
            },
            from_sample([=](double x, int c) {
                return (operation.*reference)(format.type, x, constant.at(c), scale);
            })};
}

TEST_P(Arithmetic, TakesAConstantForEachChannel) {
    for_each_operation_and_type([](const Binary& operation, Format format, int scale) {
        constant_check(operation, format, scale, {3, 200, 0, 17}, &Binary::of_samples).run(backend());
    });
}

TEST_P(Arithmetic, AppliesAFractionalConstantInFloat) {
    for_each_operation_and_type([](const Binary& operation, Format format, int scale) {
        constant_check(operation, format, scale, {1.2, -20, 0.25, 1e6}, &Binary::of_reals)
            .run(backend(), Scenario{{1000, 1}});
    });
}

TEST_P(Arithmetic, AConstantDoesWhatItSays) {
    const Image src = Picture::row(u8c1, {0, 10, 100, 250}).in(memory());
    Image dst(src.size(), u8c1, memory());
    multiply(src, 1.2, dst);
    EXPECT_EQ(values_of(dst), (Values{0, 12, 120, 255}));
    add(src, -20, dst);
    EXPECT_EQ(values_of(dst), (Values{0, 0, 80, 230}));
    subtract(100, src, dst);
    EXPECT_EQ(values_of(dst), (Values{100, 90, 0, 0}));
    multiply_scaled(src, 127.5, dst);
    EXPECT_EQ(values_of(dst), (Values{0, 5, 50, 125}));
    add(src, 25, dst, Scale{1});
    EXPECT_EQ(values_of(dst), (Values{12, 18, 62, 138}));
}

TEST_P(Arithmetic, DividesByZeroAlikeBesideAFraction) {
    for (const Type type : {Type::u8, Type::s16}) {
        Image image = Picture::row({type, 2}, {0, 3, 9, 3}).in(memory());
        divide(image, {-0.0, 1.5}, image);
        EXPECT_EQ(values_of(image), (Values{type == Type::u8 ? 255.0 : 0.0, 2, type_max(type), 2}));
    }
}

TEST_P(Arithmetic, TheMostNegativeValueSaturates) {
    const Image least = Picture::row(s16c1, {-32768}).in(memory());
    Image image = Picture::row(s16c1, {32767}).in(memory());
    absdiff(image, least, image);
    EXPECT_EQ(values_of(image), Values{32767});
    abs(least, image);
    EXPECT_EQ(values_of(image), Values{32767});
}

TEST_P(Arithmetic, MaskLeavesWholeColorPixels) {
    const Image src = Picture::of({3, 1}, u8c3, {10, 20, 250}).in(memory());
    const Image mask = Picture::row(u8c1, {0, 1, 255}).in(memory());
    Image dst = Picture::of({3, 1}, u8c3, {7}).in(memory());
    add(src, src, dst, Mask{mask});
    EXPECT_EQ(values_of(dst), (Values{7, 7, 7, 20, 40, 255, 20, 40, 255}));
}

TEST_P(Arithmetic, RefusesBadOptions) {
    Image image({1, 1}, u8c3, memory());
    EXPECT_TRUE(fails(invalid, "add: scale is 32; accepted: -31 to 31",
                      [&] { add(image, image, image, Scale{32}); }));
    EXPECT_TRUE(fails(invalid, "divide: scale is -32", [&] { divide(image, 2, image, Scale{-32}); }));
    EXPECT_TRUE(fails(invalid, "add: constant has 2 values", [&] { add(image, {1, 2}, image); }));
    for (const Binary& operation : binary_operations) {
        EXPECT_TRUE(fails(invalid, "constant is NaN",
                          [&] { operation.with_constant(image, not_a_number, image, {}, {}); }));
    }
}

}  // namespace
}  // namespace cuimg::test
