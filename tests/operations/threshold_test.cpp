#include <cmath>

#include "tests/support/operation_check.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Threshold);

double as_compared(Type type, double bound) {
    return is_float(type) ? static_cast<float>(bound) : bound;
}

OperationCheck threshold_check(Format format, double level, ThresholdMode mode) {
    constexpr double value = 200.6;
    const auto reference = [=](double x, int) {
        const bool above = x > as_compared(format.type, level);
        switch (mode) {
            case ThresholdMode::binary: return above ? value : 0;
            case ThresholdMode::binary_inverted: return above ? 0 : value;
            case ThresholdMode::truncate:
                if (!above) return x;
                return is_float(format.type) ? level : std::floor(level);
            case ThresholdMode::to_zero: return above ? x : 0;
            default: return above ? 0 : x;
        }
    };
    return {{format},
            format,
            [=](const Operands& o) { threshold(o.in[0], o.out[0], level, value, mode, o.options); },
            from_sample(reference)};
}

OperationCheck range_check(Format format, PixelValues lower, PixelValues upper) {
    const auto reference = [=](const PixelValues& pixel) {
        for (int c = 0; c < format.channels; ++c) {
            const bool from_lower = pixel.at(c) >= as_compared(format.type, lower.at(c));
            const bool to_upper = pixel.at(c) <= as_compared(format.type, upper.at(c));
            const bool inside =
                c == 0 && lower[0] > upper[0] ? from_lower || to_upper : from_lower && to_upper;
            if (!inside) return PixelValues{0};
        }
        return PixelValues{255};
    };
    return {{format},
            u8c1,
            [=](const Operands& o) {
                in_range(o.in[0], o.out[0], first(format.channels, lower), first(format.channels, upper),
                         o.options);
            },
            from_pixel(reference)};
}

TEST_P(Threshold, WorksOnEveryFormat) {
    for (const Format format : all_formats()) {
        threshold_check(format, 100.5, ThresholdMode::to_zero).run(backend());
    }
}

TEST_P(Threshold, HasFiveModesAtAnyLevel) {
    for (const Type type : all_types) {
        for (const double level :
             {-infinity, -1e12, -0.5, 0.0, 1.0, 99.9, 128.0, 254.0, 255.0, 2147483646.5, infinity}) {
            for (const ThresholdMode mode :
                 {ThresholdMode::binary, ThresholdMode::binary_inverted, ThresholdMode::truncate,
                  ThresholdMode::to_zero, ThresholdMode::to_zero_inverted}) {
                SCOPED_TRACE(testing::Message() << "level " << level << ", mode " << static_cast<int>(mode));
                threshold_check({type, 1}, level, mode).run(backend(), Scenario{{2000, 1}});
            }
        }
    }
}

TEST_P(Threshold, InRangeWorksOnEveryFormat) {
    for (const Format format : all_formats()) {
        range_check(format, {1, -infinity, 0.5, -1e12}, {20000.5, 200, infinity, 1e12}).run(backend());
        range_check(format, {170, 0, 0, 0}, {10, 1e9, 1e9, 1e9}).run(backend(), Scenario{{2000, 1}});
    }
}

TEST_P(Threshold, InRangeWrapsOnlyTheHue) {
    const Image hsv =
        Picture::row(u8c3, {169, 99, 99, 170, 99, 99, 0, 99, 99, 10, 99, 99, 11, 99, 99, 0, 49, 99})
            .in(memory());
    Image mask(hsv.size(), u8c1, memory());
    in_range(hsv, mask, {170, 50, 50}, {10, 255, 255});
    EXPECT_EQ(values_of(mask), (Values{0, 255, 255, 255, 0, 0}));
    in_range(hsv, mask, {0, 60, 0}, {255, 50, 255});
    EXPECT_EQ(values_of(mask), Values(6, 0));
    in_range(hsv, mask, {10.2, 0, 0},
             {10.8, 255, 255});  // No integer lies between these, and it does not wrap.
    EXPECT_EQ(values_of(mask), Values(6, 0));
}

TEST_P(Threshold, RefusesBoundsThatAreNoNumbers) {
    Image image({1, 1}, u8c1, memory());
    EXPECT_TRUE(fails(ErrorCode::invalid_argument, "threshold: level is NaN",
                      [&] { threshold(image, image, not_a_number, 1, ThresholdMode::binary); }));
    EXPECT_TRUE(fails(ErrorCode::invalid_argument, "in_range: upper is NaN",
                      [&] { in_range(image, image, 0, not_a_number); }));
}

}  // namespace
}  // namespace cuimg::test
