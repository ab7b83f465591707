#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "tests/support/backend.hpp"
#include "tests/support/placed_image.hpp"
#include "tests/support/rounds.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Measure);

// A random image and mask, on the back end and on the CPU.
struct Sample {
    Picture picture;
    Picture mask;
    ConstImageView image;
    MeasureOptions options;
    ConstImageView on_cpu;
    MeasureOptions cpu_options;

    Values channel(int c) const {
        Values selected;
        for (std::size_t i = 0; i < mask.values.size(); ++i) {
            if (mask.values[i] != 0) selected.push_back(picture.values[i * picture.format.channels + c]);
        }
        return selected;
    }
};

struct Shape {
    Size size;
    Placement placement;
    bool is_masked;
};

template <class Check>
void for_each_sample(Memory memory, const std::vector<Format>& formats, Draw draw, Check check) {
    std::mt19937 random(1);
    // The last has more rows than the grid has warps.
    std::vector<Shape> shapes{{{1, 1}, {}, false},        {{3100, 3}, {}, false},
                              {{1537, 2}, {3, 1}, false}, {{1680, 2}, {3, 1}, false},
                              {{1601, 3}, {5, 2}, true},  {{3, 4500}, {0, 1}, true}};
    std::generate_n(std::back_inserter(shapes), rounds(), [&] {
        const Size size = random_size(random);
        // A mask over a few pixels might select none.
        return Shape{size, Placement::random(random), size.width > 30 && random() % 2 == 0};
    });
    for (const Shape shape : shapes) {
        for (const Format format : formats) {
            SCOPED_TRACE(to_string(format) + ", width " + std::to_string(shape.size.width));
            const Picture picture = Picture::random(shape.size, format, random, draw);
            Picture mask = Picture::of(shape.size, u8c1, {1});
            for (double& value : mask.values)
                value = shape.is_masked ? static_cast<double>(random() % 3 * 100) : 1;
            const PlacedImage image(picture, memory, shape.placement, Surround::nothing);
            const PlacedImage placed_mask(mask, memory, {1, 3}, Surround::nothing);
            const Image on_cpu = picture.in(Memory::host);
            const Image cpu_mask = mask.in(Memory::host);
            const auto options = [&](ConstImageView view) {
                return shape.is_masked ? MeasureOptions(Mask{view}) : MeasureOptions();
            };
            check(
                Sample{picture, mask, image.view(), options(placed_mask.view()), on_cpu, options(cpu_mask)});
        }
    }
}

Values channels_of(const Scalar& scalar) {
    return {scalar.begin(), scalar.end()};
}

void expect_moments(const Values& values, Type type, double sum, double mean, double deviation) {
    const auto count = static_cast<long double>(values.size());
    const long double total = std::accumulate(values.begin(), values.end(), 0.0L);
    long double squares = 0;
    for (const double value : values) squares += (value - total / count) * (value - total / count);
    const auto exact_deviation = static_cast<double>(std::sqrt(squares / count));
    EXPECT_NEAR(sum, total, is_float(type) ? 1e-9 : 0);
    EXPECT_NEAR(mean, total / count, 1e-12 * std::abs(mean));
    EXPECT_NEAR(deviation, exact_deviation, 1e-12 * exact_deviation);
}

TEST_P(Measure, SumsMeansAndDeviationsAreRightAndTheSameEverywhere) {
    for_each_sample(memory(), all_formats(), Draw::colors, [](const Sample& sample) {
        const Format format = sample.picture.format;
        const Sum sums = sum(sample.image, sample.options);
        const MeanDeviation moments = mean_and_deviation(sample.image, sample.options);
        ASSERT_EQ(sums.values.size(), format.channels);
        EXPECT_EQ(Values(sums.integers.begin(), sums.integers.end()),
                  is_float(format.type) ? Values() : channels_of(sums.values));
        EXPECT_EQ(sums.pixels, static_cast<std::int64_t>(sample.channel(0).size()));
        for (int c = 0; c < format.channels; ++c)
            expect_moments(sample.channel(c), format.type, sums.values[c], moments.mean[c],
                           moments.deviation[c]);
        EXPECT_EQ(channels_of(sums.values), channels_of(sum(sample.on_cpu, sample.cpu_options).values));
        EXPECT_EQ(channels_of(moments.deviation),
                  channels_of(mean_and_deviation(sample.on_cpu, sample.cpu_options).deviation));
    });
}

TEST_P(Measure, ASmallDeviationOfLargeSamplesSurvives) {
    for (const auto& [type, large] :
         {std::pair{Type::u16, 65533.0}, {Type::s16, -32768}, {Type::s32, 2e9}, {Type::f32, 1.6e7}}) {
        const MeanDeviation moments =
            mean_and_deviation(Picture::of({1000, 300}, {type, 1}, {large, large + 1}).in(memory()));
        EXPECT_EQ(moments.mean[0], large + 0.5);
        EXPECT_EQ(moments.deviation[0], 0.5);
    }
}

TEST_P(Measure, AnIntegerSumIsExactPastADouble) {
    Image image({4097, 2049}, {Type::s32, 1}, memory());
    fill(image, 2147483647);
    EXPECT_EQ(sum(image).integers[0], std::int64_t{4097} * 2049 * 2147483647);
}

TEST_P(Measure, FindsExtremes) {
    for (const Draw draw : {Draw::anything, Draw::colors}) {
        for_each_sample(memory(), all_formats(), draw, [](const Sample& sample) {
            const MinMax found = min_max(sample.image, sample.options);
            for (int c = 0; c < sample.picture.format.channels; ++c) {
                const Values values = sample.channel(c);
                EXPECT_EQ(found.min[c], std::accumulate(values.begin(), values.end(), infinity,
                                                        [](double a, double b) { return std::fmin(a, b); }));
                EXPECT_EQ(found.max[c], std::accumulate(values.begin(), values.end(), -infinity,
                                                        [](double a, double b) { return std::fmax(a, b); }));
            }
        });
    }
}

// Random bytes would have every extreme, and a pixel in every corner.
TEST_P(Measure, FindsOnePixelAnywhere) {
    for (const Format format : all_formats()) {
        Image image({1700, 9}, format, memory());
        for (const Rect spot : {Rect{0, 0, 1, 1}, Rect{1699, 8, 1, 1}, Rect{1535, 3, 2, 4}}) {
            PixelValues last_channel{};
            last_channel.at(format.channels - 1) = 9;
            fill(image, 0);
            fill(image.roi(spot), first(format.channels, last_channel));
            EXPECT_EQ(bounding_box(image), spot) << to_string(format);
            EXPECT_EQ(count_nonzero(image), spot.width * spot.height);
            EXPECT_EQ(channels_of(min_max(image).max), channels_of(first(format.channels, last_channel)));
        }
    }
}

// A lane finds its pixels as the bits of one number.
TEST_P(Measure, FindsEachPlaceInALanesShare) {
    Pending<Rect> box(memory());
    for (const int width : {96, 97}) {
        Image image({width, 2}, u8c1, memory());
        for (int x = 0; x < width; ++x) {
            const Rect spot{x, 1, std::min(1 + x % 3 * 20, width - x), 1};
            fill(image, 0);
            fill(image.roi(spot), 1);
            bounding_box(image, box);
            EXPECT_EQ(box.get(), spot);
        }
    }
}

TEST_P(Measure, CountsPixelsThatAreNotZero) {
    for_each_sample(memory(), all_formats(), Draw::anything, [](const Sample& sample) {
        std::int64_t expected = 0;
        for (int i = 0; i < static_cast<int>(sample.mask.values.size()); ++i) {
            const int width = sample.picture.size.width;
            expected +=
                sample.mask.values[i] != 0 && sample.picture.pixel(i % width, i / width) != PixelValues{} ? 1
                                                                                                          : 0;
        }
        EXPECT_EQ(count_nonzero(sample.image, sample.options), expected);
    });
    const Image ones = Picture::row(u8c1, {1, 1, 1, 1}).in(memory());
    EXPECT_EQ(bounding_box(ones, Mask{Picture::row(u8c1, {0, 1, 1, 0}).in(memory())}), (Rect{1, 0, 2, 1}));
}

TEST_P(Measure, CountsEachValue) {
    Pending<Histogram> reused(memory());
    std::vector<Format> formats;
    for (int channels = 1; channels <= max_channels; ++channels)
        formats.insert(formats.end(), {{Type::u8, channels}, {Type::u16, channels}});
    for_each_sample(memory(), formats, Draw::anything, [&](const Sample& sample) {
        const std::size_t bins = sample.picture.format.type == Type::u8 ? 256 : 65536;
        Histogram expected(sample.picture.format.channels, std::vector<std::int64_t>(bins));
        for (int c = 0; c < sample.picture.format.channels; ++c) {
            for (const double value : sample.channel(c)) ++expected[c][static_cast<int>(value)];
        }
        histogram(sample.image, reused, sample.options);
        EXPECT_EQ(reused.get(), expected);
    });
}

TEST_P(Measure, OtsuSplitsTwoGroups) {
    const Image image = Picture::row(u8c1, {10, 12, 14, 100, 110, 250, 250}).in(memory());
    EXPECT_EQ(otsu_threshold(image), 110);
    EXPECT_EQ(otsu_threshold(image, Mask{Picture::row(u8c1, {1, 1, 1, 1, 1, 0, 0}).in(memory())}), 14);
    EXPECT_EQ(otsu_threshold(image.roi({5, 0, 2, 1})), 0);
}

TEST_P(Measure, OtsuTellsNeighbouringValuesOfSixteenBits) {
    EXPECT_EQ(otsu_threshold(Picture::row(u16c1, {40000, 40001, 40001, 40007, 40008}).in(memory())), 40001);
    EXPECT_EQ(otsu_threshold(Picture::row(u16c1, {65535, 65534}).in(memory())), 65534);
}

TEST_P(Measure, FindsTheFirstPlaceOfEachExtreme) {
    const auto places = [](const MinMaxPlaces& m) {
        return std::tuple(m.min, m.min_place.x, m.min_place.y, m.max, m.max_place.x, m.max_place.y);
    };
    const std::vector<Format> formats{u8c1, u16c1, s16c1, {Type::s32, 1}, {Type::f16, 1}, f32c1};
    for_each_sample(memory(), formats, Draw::anything, [&](const Sample& sample) {
        MinMaxPlaces expected{infinity, -infinity, {-1, -1}, {-1, -1}};
        for (int i = 0; i < static_cast<int>(sample.mask.values.size()); ++i) {
            const double value = sample.picture.values[i];
            if (sample.mask.values[i] == 0 || std::isnan(value)) continue;
            const PixelPlace here{i % sample.picture.size.width, i / sample.picture.size.width};
            if (expected.min_place.x < 0 || value < expected.min)
                std::tie(expected.min, expected.min_place) = std::pair(value, here);
            if (expected.max_place.x < 0 || value > expected.max)
                std::tie(expected.max, expected.max_place) = std::pair(value, here);
        }
        EXPECT_EQ(places(min_max_places(sample.image, sample.options)), places(expected));
    });
    EXPECT_EQ(places(min_max_places(Picture::row(f32c1, {not_a_number}).in(memory()))),
              std::tuple(infinity, -1, -1, -infinity, -1, -1));
}

TEST_P(Measure, WithoutPixelsGivesNothing) {
    const Image zeros = Picture::row(u8c1, {0, 0}).in(memory());
    for (const ConstImageView image : {zeros.view(), zeros.roi({0, 0, 0, 1})}) {
        const Mask none{image};
        EXPECT_EQ(sum(image, none).values[0], 0);
        EXPECT_TRUE(std::isnan(mean_and_deviation(image, none).deviation[0]));
        EXPECT_EQ(min_max(image, none).min[0], infinity);
        EXPECT_EQ(bounding_box(image), Rect{});
        EXPECT_EQ(histogram(image, none), Histogram(1, std::vector<std::int64_t>(256)));
    }
}

TEST_P(Measure, RefusesWhatDoesNotFit) {
    const Image color({2, 2}, u8c3, memory());
    const Image deep({2, 2}, s16c1, memory());
    EXPECT_TRUE(fails(ErrorCode::unsupported_format, "otsu_threshold: src is u8c3; accepted: u8c1",
                      [&] { otsu_threshold(color); }));
    EXPECT_TRUE(fails(ErrorCode::unsupported_format, "histogram: src is s16c1", [&] { histogram(deep); }));
    EXPECT_TRUE(fails(ErrorCode::unsupported_format, "mask is s16c1", [&] { sum(color, Mask{deep}); }));
    EXPECT_TRUE(fails(ErrorCode::size_mismatch, "mask is 0x0", [&] { sum(color, Mask{}); }));
    const ConstImageView huge(deep.data(), {1 << 17, 1 << 16}, 1 << 18, s16c1, memory());
    EXPECT_TRUE(fails(ErrorCode::invalid_argument, "up to 4294967296 pixels", [&] { sum(huge); }));

    Pending<Sum> on_host(Memory::host);
    EXPECT_TRUE(fails(ErrorCode::invalid_argument, "nothing has been measured", [&] { on_host.get(); }));
    const ConstImageView on_gpu(color.data(), {1, 1}, 1, u8c1, Memory::device);
    EXPECT_TRUE(fails(ErrorCode::memory_mismatch, "result is in host memory", [&] { sum(on_gpu, on_host); }));
}

}  // namespace
}  // namespace cuimg::test
