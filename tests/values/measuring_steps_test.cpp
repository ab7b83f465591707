// Measurements as steps, and percentiles, Otsu's level and histograms of floats as calls.
#include <algorithm>
#include <cmath>
#include <limits>

#include "tests/support/backend.hpp"
#include "tests/support/picture.hpp"
#include "tests/support/random_choice.hpp"

namespace cuimg::test {
namespace {

testing::AssertionResult equal(const Scalar& actual, const Scalar& expected) {
    const auto picture = [](const Scalar& values) {
        return Picture{{values.size(), 1}, f32c1, {values.begin(), values.end()}};
    };
    return same(picture(actual), picture(expected));
}

// The pipeline has only these outputs.
std::vector<Scalar> measured(Pipeline pipeline, const std::vector<StepScalar>& values,
                             const InputImages& inputs, Memory memory) {
    pipeline.drop_current_image();
    std::vector<Variable<Scalar>> variables;
    variables.reserve(values.size());
    OutputImages outputs;
    for (const StepScalar& value : values) {
        pipeline.add_output(value);
        outputs.push_back(variables.emplace_back(memory, -1));
    }
    pipeline.run(inputs, outputs);
    std::vector<Scalar> results;
    results.reserve(values.size());
    for (const Variable<Scalar>& variable : variables) results.push_back(variable.get());
    return results;
}

// By sorting.
Scalar reference_percentile(const Picture& picture, const Picture& mask, double percent) {
    Scalar result;
    const int channels = picture.format.channels;
    for (int c = 0; c < channels; ++c) {
        Values sorted;
        for (std::size_t i = 0; i < mask.values.size(); ++i) {
            if (mask.values[i] != 0) sorted.push_back(picture.values[i * channels + c]);
        }
        std::sort(sorted.begin(), sorted.end());
        std::size_t taken = 1;
        while (100.0 * static_cast<double>(taken) < percent * static_cast<double>(sorted.size())) ++taken;
        result.push_back(sorted.empty() ? not_a_number : sorted[taken - 1]);
    }
    return result;
}

Picture random_mask(Size size, std::mt19937& random) {
    Picture mask = Picture::random(size, u8c1, random);
    for (double& value : mask.values) value = chance(random, 3) ? 0 : value;
    return mask;
}

CUIMG_BACKEND_SUITE(MeasuringSteps);

TEST_P(MeasuringSteps, EqualTheCallsInEveryFormat) {
    std::mt19937 random(1);
    for (const Type type : {Type::u8, Type::u16, Type::s16, Type::s32, Type::f16, Type::f32}) {
        for (int channels = 1; channels <= max_channels; ++channels) {
            const Format format{type, channels};
            SCOPED_TRACE(to_string(format));
            const Size size{between(random, 1, 700), between(random, 1, 12)};
            const Picture picture = Picture::random(size, format, random, Draw::colors);
            const Picture mask = random_mask(size, random);
            const Image on_host = picture.in(Memory::host);
            const Image mask_on_host = mask.in(Memory::host);

            Pipeline p(format);
            const auto mask_input = p.add_input(u8c1);
            const bool is_masked = chance(random, 2);
            const auto where = is_masked ? std::optional(mask_input) : std::nullopt;
            const MeasureOptions options = is_masked ? MeasureOptions(Mask{mask_on_host}) : MeasureOptions();
            const auto [mean, deviation] = p.mean_and_deviation(where);
            const auto [least, greatest] = p.min_max(where);
            const std::vector<StepScalar> values{p.sum(where), p.mean(where),         mean, deviation, least,
                                                 greatest,     p.count_nonzero(where)};
            const std::vector<Scalar> results =
                measured(p, values, {picture.in(memory()), mask.in(memory())}, memory());

            const MeanDeviation moments = mean_and_deviation(on_host, options);
            const MinMax extremes = min_max(on_host, options);
            const std::vector<Scalar> expected{sum(on_host, options).values,
                                               moments.mean,
                                               moments.mean,
                                               moments.deviation,
                                               extremes.min,
                                               extremes.max,
                                               static_cast<double>(count_nonzero(on_host, options))};
            for (std::size_t i = 0; i < expected.size(); ++i)
                EXPECT_TRUE(equal(results[i], expected[i])) << "value " << i;
        }
    }
}

TEST_P(MeasuringSteps, PercentilesAreThoseOfSorting) {
    std::mt19937 random(2);
    for (const Format format : {u8c1, u8c3, u16c1, Format{Type::u16, 2}}) {
        SCOPED_TRACE(to_string(format));
        const Size size{between(random, 100, 300), 10};
        Picture picture = Picture::random(size, format, random);
        // Half of the samples are a 12-bit camera's, which are counted in another way.
        for (double& value : picture.values) value = chance(random, 2) ? std::fmod(value, 4096) : value;
        const Picture mask = random_mask(size, random);
        const Image image = picture.in(memory());
        const Image mask_image = mask.in(memory());
        const std::vector<double> percents{0, 1.5, 50, 100};

        Pipeline p(format);
        const auto values = p.percentiles({percents.begin(), percents.end()}, p.add_input(u8c1));
        const std::vector<Scalar> of_step =
            measured(p, {values.begin(), values.end()}, {image, mask_image}, memory());
        const Percentiles of_call = percentiles(image, percents, Mask{mask_image});
        for (std::size_t i = 0; i < percents.size(); ++i) {
            EXPECT_TRUE(equal(of_step[i], reference_percentile(picture, mask, percents[i]))) << percents[i];
            EXPECT_TRUE(equal(of_call.at(i), of_step[i])) << percents[i];
        }
    }
}

TEST_P(MeasuringSteps, OtsusLevelOfFloatsSplitsSamplesOnTheBinsEdges) {
    for (const double dark : {-3.0, -1.0, 0.0, 10.0}) {
        const Image image = Picture::of({2, 1}, f32c1, {dark, dark + 1}).in(memory());
        const Bins bins{-128, 128, 256};
        Image white(image.size(), f32c1, memory());
        Pipeline p(f32c1);
        p.threshold(p.otsu_level(bins), 1, ThresholdMode::binary).run(image, white);
        EXPECT_TRUE(same(Picture::read(white), Picture::of({2, 1}, f32c1, {0, 1}))) << dark;
        threshold(image, white, otsu_level(image, bins), 1, ThresholdMode::binary);
        EXPECT_TRUE(same(Picture::read(white), Picture::of({2, 1}, f32c1, {0, 1}))) << dark;
    }
}

TEST_P(MeasuringSteps, OtsuLevelIsTheCallsOnTheCpu) {
    std::mt19937 random(3);
    for (const Format format : {u8c1, u16c1}) {
        for (const Picture& picture :
             {Picture::random({211, 9}, format, random), Picture::of({40, 3}, format, {7}),
              Picture::of({40, 3}, format, {10, 200, 12, 190})}) {
            Pipeline p(format);
            const Value<double> level = p.otsu_level();
            const int expected = otsu_threshold(picture.in(Memory::host));
            EXPECT_TRUE(equal(measured(p, {level}, picture.in(memory()), memory())[0], expected));
            EXPECT_EQ(otsu_level(picture.in(memory())), expected);
        }
    }
}

TEST_P(MeasuringSteps, FloatsAreCountedInTheirBins) {
    const Image image =
        Picture::row(f32c1, {-5, 0, 0.24, 0.25, 0.3, 0.99, 1, 1.5, not_a_number}).in(memory());
    const Bins quarters{0, 1, 4};
    EXPECT_EQ(histogram(image, quarters), (Histogram{{2, 2, 0, 2}}));

    // Here the two outliers count too, which makes 3, 2, 0 and 3.
    const Percentiles of_call = percentiles(image, {0, 50, 62.5, 63}, quarters);
    Pipeline p(f32c1);
    const auto values = p.percentiles({0, 50, 62.5, 63}, quarters);
    const Value<double> level = p.otsu_level(quarters);
    const std::vector<Scalar> of_step =
        measured(p, {values[0], values[1], values[2], values[3], level}, image, memory());
    const Values centres{0.125, 0.375, 0.375, 0.875};
    for (std::size_t i = 0; i < centres.size(); ++i) {
        EXPECT_TRUE(equal(of_call.at(i), centres[i]));
        EXPECT_TRUE(equal(of_step[i], centres[i]));
    }
    const double below_half = std::nextafter(0.5F, 0.0F);
    EXPECT_EQ(otsu_level(image, quarters), below_half);
    EXPECT_TRUE(equal(of_step[4], below_half));
}

TEST_P(MeasuringSteps, TheBinsCanFollowTheImagesOwnRange) {
    const Picture picture = Picture::of({50, 4}, f32c1, {-300, -290, 480, 500});
    Pipeline p(f32c1);
    const auto [least, greatest] = p.min_max();
    p.threshold(p.otsu_level({least[0], greatest[0], 256}), 1, ThresholdMode::binary);
    Image result(picture.size, f32c1, memory());
    p.run(picture.in(memory()), result);
    EXPECT_TRUE(same(Picture::read(result), Picture::of(picture.size, f32c1, {0, 0, 1, 1})));
}

TEST_P(MeasuringSteps, WithoutPixelsGiveWhatTheCallsDo) {
    Pipeline p(u8c1);
    const auto mask = p.add_input(u8c1);
    const std::vector<StepScalar> values{p.sum(mask), p.mean(mask), p.min_max(mask).min,
                                         p.percentiles({50}, mask)[0], p.otsu_level(mask)};
    const Values expected{0, not_a_number, std::numeric_limits<double>::infinity(), not_a_number, 0};
    for (const Size size : {Size{9, 2}, Size{0, 0}, Size{0, 4}}) {
        const Image zeros = Picture::of(size, u8c1, {0}).in(memory());
        const std::vector<Scalar> results = measured(p, values, {zeros, zeros}, memory());
        for (std::size_t i = 0; i < expected.size(); ++i)
            EXPECT_TRUE(equal(results[i], expected[i])) << "value " << i;
    }
}

TEST_P(MeasuringSteps, BalanceAnImageInPlace) {
    Pipeline p(u8c3);
    const auto mean = p.mean();
    p.scale_channels({mean[1] / mean[0], 1, mean[1] / mean[2]});
    Image image = Picture::of({300, 7}, u8c3, {20, 50, 80, 30, 50, 120}).in(memory());
    p.run(image, image);
    EXPECT_TRUE(same(Picture::read(image), Picture::of({300, 7}, u8c3, {40, 50, 40, 60, 50, 60})));
}

TEST_P(MeasuringSteps, AVariableCarriesAGainFromRunToRun) {
    Pipeline p(u8c1);
    const auto gain = p.add_parameter<double>();
    p.multiply(gain).add_output(gain * 100 / p.mean()[0]);
    const Image frame = Picture::of({64, 5}, u8c1, {20, 30}).in(memory());
    Image result(frame.size(), u8c1, memory());
    for (const Memory of_variable : {memory(), Memory::host}) {
        Variable<double> current(of_variable, 2);
        p.run({frame, current}, {result, current});
        EXPECT_EQ(values_of(result)[0], 40);
        EXPECT_EQ(current.get(), 4);
        p.run({frame, current}, {result, current});
        EXPECT_EQ(values_of(result)[0], 80);
    }
}

TEST_P(MeasuringSteps, TwoVariablesCanChangePlaces) {
    Pipeline p(u8c1);
    const auto first = p.add_parameter<Scalar>();
    const auto second = p.add_parameter<Scalar>();
    p.add_output(second).add_output(first);
    Image image = Picture::of({2, 2}, u8c1, {1}).in(memory());
    Variable<Scalar> a(memory(), {1, 2, 3});
    Variable<Scalar> b(memory(), 9);
    p.run({image, a, b}, {image, a, b});
    EXPECT_TRUE(equal(a.get(), 9));
    EXPECT_TRUE(equal(b.get(), {1, 2, 3}));
}

TEST(MeasuringStep, RefusesWhatItCannotMeasure) {
    const Image floats({2, 2}, f32c1, Memory::host);
    const Image bytes({2, 2}, u8c1, Memory::host);
    constexpr ErrorCode unsupported = ErrorCode::unsupported_format;
    EXPECT_TRUE(fails(unsupported, "needs a range", [&] { histogram(floats); }));
    EXPECT_TRUE(fails(unsupported, "needs a range", [] { Pipeline(f32c1).otsu_level(); }));
    EXPECT_TRUE(fails(unsupported, "u8c3", [] { Pipeline(u8c3).otsu_level(); }));
    EXPECT_TRUE(fails(invalid, "Bins are for f32", [&] { histogram(bytes, Bins{0, 9}); }));
    EXPECT_TRUE(fails(invalid, "bins.count is 0", [&] { histogram(floats, Bins{0, 1, 0}); }));
    EXPECT_TRUE(fails(invalid, "from 2 to 1", [&] { percentiles(floats, {5}, Bins{2, 1}); }));
    EXPECT_TRUE(fails(invalid, "from 2 to 1", [] { Pipeline(f32c1).otsu_level(Bins{2, 1}); }));
    EXPECT_TRUE(fails(invalid, "a percent is 101", [&] { percentiles(bytes, {101}); }));
    EXPECT_TRUE(fails(invalid, "a percent is -1", [] { Pipeline(u8c1).percentiles({-1}); }));
    EXPECT_TRUE(fails(invalid, "percents has 5", [] { Pipeline(u8c1).percentiles({1, 2, 3, 4, 5}); }));

    Pipeline p(u8c3);
    const auto mean = p.invert().mean();
    EXPECT_TRUE(fails(invalid, "before a measurement", [&] { p.into(Type::u8); }));
    EXPECT_TRUE(fails(invalid, "reads channel 3", [&] { p.add(mean[3]); }));
    EXPECT_TRUE(fails(invalid, "has 3 values", [&] { p.to_gray(ChannelOrder::rgb).add(mean); }));
    EXPECT_TRUE(fails(invalid, "another pipeline's", [&] { Pipeline(u8c3).add(mean); }));
    EXPECT_TRUE(fails(invalid, "depends on a pixel", [&] { p.add(p.source()[0]); }));
}

}  // namespace
}  // namespace cuimg::test
