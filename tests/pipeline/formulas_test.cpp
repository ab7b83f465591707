// Pipeline::compute(). The random graphs try many more formulas.
#include <climits>
#include <cmath>
#include <cstring>

#include "tests/pipeline/pipeline_check.hpp"
#include "tests/support/backend.hpp"
#include "tests/support/filter_check.hpp"

namespace cuimg::test {
namespace {

struct Formulas : BackendTest {
    static Image result_of(const Pipeline& pipeline, const Picture& input) {
        Image result(input.size, pipeline.output_format(), memory());
        pipeline.run(input.in(memory()), result);
        return result;
    }
};
INSTANTIATE_TEST_SUITE_P(, Formulas, testing::Values(Backend::cpu, Backend::gpu),
                         testing::PrintToStringParamName());

TEST_P(Formulas, RoundAndSaturateOnce) {
    Pipeline p(f32c1);
    const auto in = p.source();
    const Picture input = Picture::row(f32c1, {0.5, 1.5, 2.5, -3, 300, infinity, not_a_number});
    EXPECT_EQ(values_of(result_of(Pipeline(p).compute(Type::u8, {in[0] * 4 / 4}), input)),
              (Values{0, 2, 2, 0, 255, 255, 0}));
    EXPECT_EQ(values_of(result_of(Pipeline(p).compute(Type::s32, {-in[0]}), input)),
              (Values{0, -2, -2, 3, -300, INT_MIN, 0}));
}

TEST_P(Formulas, MakeTheSameNanEverywhere) {
    Pipeline p(u8c1);
    const Expr zero = p.source()[0];
    for (const auto& [type, bits] : {std::pair(Type::f32, 0x7FC00000), std::pair(Type::f16, 0x7E00)}) {
        const Image result =
            download(result_of(Pipeline(p).compute(type, {-(zero / 0)}), Picture::row(u8c1, {0})));
        int found = 0;
        std::memcpy(&found, result.data(), sample_bytes(type));
        EXPECT_EQ(found, bits);
    }
}

TEST_P(Formulas, MixFormats) {
    Pipeline p(u16c1);
    const auto raw = p.source();
    const auto dark = p.add_input(u16c1);
    const auto gain = p.add_input(f32c1);
    p.compute(Type::u8, {(raw[0] - dark[0]) * gain[0]});
    std::mt19937 random(1);
    EXPECT_TRUE(gives(p, Route::all_in(memory()),
                      {Picture::row(u16c1, {1000, 50, 60000}), Picture::row(u16c1, {200, 60, 0}),
                       Picture::row(f32c1, {0.125, 1, 1})},
                      {Picture::row(u8c1, {100, 0, 255})}, random));
}

TEST_P(Formulas, KnowTheirPlaceInAnyStrip) {
    const Size size{17001, 70};  // Wide enough to be cut into columns.
    Picture expected = Picture::of(size, {Type::u16, 2}, {0});
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            expected.at(x, y, 0) = std::min(x + 1, size.width - 1);
            expected.at(x, y, 1) = std::min(y + 1, size.height - 1);
        }
    }
    const Pipeline p = Pipeline(u8c1).compute(Type::u16, {Expr::x(), Expr::y()}).dilate(3, Border::replicate);
    const Picture input = Picture::of(size, u8c1, {0});
    std::mt19937 random(1);
    EXPECT_TRUE(gives(p, Route::all_in(memory()), {input}, {expected}, random));
    if (backend() == Backend::cpu) return;
    for (const Strips strips : {Strips{}, Strips{2, 9}})
        EXPECT_TRUE(gives(p, Route::all_in(Memory::host, strips), {input}, {expected}, random));
}

TEST_P(Formulas, PassAlphaAndMaskedPixelsOn) {
    // The second is too long for the tile engine, and takes the general kernel.
    for (const int repeats : {1, 1100}) {
        Pipeline p(u8c4);
        const auto mask = p.add_input(u8c1);
        const auto in = p.add(1).keep();
        Expr right = in.at(1, 0)[0];
        for (int i = 0; i < repeats; ++i) right = abs(right);
        p.compute(Type::u8, {right, 7, 8, 9}, {Alpha::copy, ConstantBorder{50}}).where(mask);
        std::mt19937 random(1);
        EXPECT_TRUE(gives(
            p, Route::all_in(memory()),
            {Picture::row(u8c4, {0, 1, 2, 3, 10, 11, 12, 13, 20, 21, 22, 23}), Picture::row(u8c1, {1, 0, 9})},
            {Picture::row(u8c4, {11, 7, 8, 4, 11, 12, 13, 14, 50, 7, 8, 24})}, random));
    }
}

// Bytes take the tile engine, and floats the general kernel.
TEST_P(Formulas, ReachSevenPixelsWithEveryBorder) {
    std::mt19937 random(2);
    for (const Format format : {u8c1, f32c1}) {
        for (const Border border : all_borders) {
            Pipeline p(format);
            const auto in = p.abs().keep();
            Expr greatest = 0;
            for (int i = 0; i < 15 * 15; ++i) greatest = max(greatest, in.at(i % 15 - 7, i / 15 - 7)[0]);
            p.compute(format.type, {greatest}, border);
            for (const Size size : sizes_around_tiles(random, 4)) {
                Picture input = Picture::random(size, format, random, Draw::colors);
                for (double& value : input.values) value = random() % 100 == 0 ? value : 0;
                Image expected(size, format, Memory::host);
                dilate(input.in(Memory::host), expected, 15, border);
                ASSERT_TRUE(gives(p, Route::all_in(memory()), {input}, {Picture::read(expected)}, random))
                    << to_string(format) << ", border " << static_cast<int>(border);
            }
        }
    }
}

TEST_P(Formulas, ReadSixteenImages) {
    Pipeline p(u8c1);
    Expr sum = p.source()[0];
    std::vector<Picture> inputs{Picture::row(u8c1, {1, 2})};
    for (int i = 1; i < max_formula_images; ++i) {
        const Format format{all_types[i % all_types.size()], 1};
        sum += p.add_input(format)[0];
        inputs.push_back(Picture::row(format, {1.0 * i, 3}));
    }
    std::mt19937 random(1);
    EXPECT_TRUE(gives(p.compute(Type::u8, {sum}), Route::all_in(memory()), inputs,
                      {Picture::row(u8c1, {121, 47})}, random));
    EXPECT_TRUE(
        fails(invalid, "more than 16 images", [&] { p.compute(Type::u8, {sum + p.add_input(u8c1)[0]}); }));
}

TEST_P(Formulas, TranscendentalsAreWithinFourUlp) {
    std::mt19937 random(3);
    const Format pairs{Type::f32, 2};
    Picture input = Picture::of({4000, 5}, pairs, {0});
    for (double& value : input.values)
        value = nearest(Type::f32, (static_cast<double>(random()) - 0x1p31) * 0x1p-27);
    Picture expected = Picture::of(input.size, {Type::f32, 4}, {0});
    for (std::size_t i = 0; i < input.values.size() / 2; ++i) {
        const double a = input.values[2 * i];
        const double b = input.values[2 * i + 1];
        const PixelValues exact{std::exp(a), std::log(std::abs(a)), std::pow(std::abs(a), b / 4),
                                std::atan2(a, b)};
        std::copy(exact.begin(), exact.end(), &expected.values[4 * i]);
    }
    Pipeline p(pairs);
    const Expr a = p.source()[0];
    const Expr b = p.source()[1];
    p.compute(Type::f32, {exp(a), log(abs(a)), pow(abs(a), b / 4), atan2(a, b)});
    // An ulp is at least 2^-24 of the value.
    EXPECT_TRUE(same(Picture::read(result_of(p, input)), expected, {0, 4 * 0x1p-24}));
}

// Written out as a tree, it would have 2^100 leaves.
TEST_P(Formulas, ComputeASharedPartOnce) {
    Pipeline p(u8c1);
    Expr value = p.source()[0];
    for (int i = 0; i < 100; ++i) value = value + value;
    EXPECT_EQ(values_of(result_of(p.compute(Type::f32, {value}), Picture::row(u8c1, {3}))), Values{0x3p100});
}

TEST(FormulaLimits, MistakesAreErrorsAtTheStep) {
    Pipeline p(u8c3);
    const auto in = p.source();
    const auto refuses = [&](const char* text, const std::vector<Expr>& channels) {
        return fails(invalid, text, [&] { p.compute(Type::u8, channels); });
    };
    EXPECT_TRUE(refuses("compute: a formula reads channel 3 of a u8c3 image; accepted: 0 to 2", {in[3]}));
    EXPECT_TRUE(refuses("channel -1", {in[-1]}));
    EXPECT_TRUE(refuses("the neighbour at (8, 0); accepted: up to 7", {in.at(8, 0)[0]}));
    EXPECT_TRUE(refuses("the neighbour at (0, -2147483648)", {in.at(0, INT_MIN)[0]}));
    EXPECT_TRUE(refuses("channels has 0 formulas", {}));
    EXPECT_TRUE(refuses("channels has 5 formulas", {1, 2, 3, 4, 5}));
    EXPECT_TRUE(fails(invalid, "border_value has 2 values", [&] {
        p.compute(Type::u8, {in.at(1, 0)[0]}, ConstantBorder{{1, 2}});
    }));
    EXPECT_EQ(p.output_format(), u8c3);
    EXPECT_TRUE(fails(ErrorCode::unsupported_format, "dst is f32c1; accepted: u8c1",
                      [&] { p.compute(Type::u8, {1}).into(Type::f32); }));
}

TEST(FormulaLimits, AreExact) {
    Pipeline p(u8c1);
    Expr terms = p.source()[0];
    for (int i = 1; i < max_formula_terms; ++i) terms = -terms;
    EXPECT_NO_THROW(p.compute(Type::u8, {terms, terms}));
    EXPECT_TRUE(fails(invalid, "more than 4096 terms", [&] { p.compute(Type::u8, {terms, Expr::x()}); }));

    Expr constants = 0;
    for (int i = 1; i < max_formula_constants; ++i) constants += i;
    EXPECT_NO_THROW(p.compute(Type::u8, {constants}));
    EXPECT_TRUE(fails(invalid, "more than 768 constants", [&] { p.compute(Type::u8, {constants + 1}); }));
}

TEST(FormulaLimits, EqualPartsCountOnce) {
    Pipeline p(u8c1);
    const auto long_part = [&] {
        Expr part = p.source()[0];
        for (int i = 0; i < max_formula_terms * 3 / 4; ++i) part = -part;
        return part;
    };
    EXPECT_NO_THROW(p.compute(Type::u8, {long_part() * long_part()}));
}

TEST(FormulaLimits, AVeryDeepFormulaIsRefusedAndFreed) {
    Pipeline p(u8c1);
    Expr deep = p.source()[0];
    for (int i = 0; i < 500000; ++i) deep = deep + deep;
    EXPECT_TRUE(fails(invalid, "more than 4096 terms", [&] { p.compute(Type::u8, {deep}); }));
}

}  // namespace
}  // namespace cuimg::test
