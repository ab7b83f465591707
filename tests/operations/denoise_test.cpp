// The median and the bilateral filter.
#include <algorithm>

#include "tests/support/geometry_check.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Denoise);

OperationCheck median_check(Format format, Border border, int side) {
    return filter_check(
        format, format.type, border,
        [=](auto src, auto dst, auto options) { median(src, dst, side, options); },
        [=](const Neighborhood& around) {
            Values samples = around.samples(side);
            const auto middle = samples.begin() + side * side / 2;
            std::nth_element(samples.begin(), middle, samples.end());
            return *middle;
        });
}

TEST_P(Denoise, SmallMediansAreExact) {
    for (const int side : {1, 3, 5, 7}) {
        SCOPED_TRACE(side);
        for_each_filter_format([&](Format input, Type output, Border border) {
            if (output == input.type) run_filter(median_check(input, border, side), backend());
        });
    }
}

TEST_P(Denoise, LargeMediansOfBytesAreExact) {
    for (const int side : {7, 9, 17, 31}) {
        SCOPED_TRACE(side);
        for_some_formats(side, [&](Format format, Border border) {
            if (format.type == Type::u8 || side == 7)
                run_large_filter(median_check(format, border, side), backend());
        });
    }
}

TEST_P(Denoise, AMedianOfASmallImageReplicatesIt) {
    const Image src = Picture::of({3, 2}, u8c1, {10, 200, 30, 90, 50, 250}).in(memory());
    Image dst({3, 2}, u8c1, memory());
    median(src, dst, 3);
    EXPECT_EQ(values_of(dst), (Values{50, 50, 50, 90, 90, 200}));
    median(src, dst, 7, Alpha::copy);  // Other options keep that border.
    EXPECT_EQ(values_of(dst), (Values{50, 50, 50, 90, 90, 90}));
    median(src, dst, 3, FilterOptions{Mask{src}});  // So does a bundle.
    EXPECT_EQ(values_of(dst), (Values{50, 50, 50, 90, 90, 200}));
}

// The count of one value reaches 961.
TEST_P(Denoise, ALargeMedianKeepsAStep) {
    const Picture step =
        picture_from({100, 100}, u8c1, [](int /*x*/, int y, int /*channel*/) { return y < 50 ? 0 : 255; });
    Image dst(step.size, u8c1, memory());
    median(step.in(memory()), dst, 31);
    EXPECT_TRUE(same(Picture::read(dst), step));
}

PixelValues bilateral_at(const Picture& image, const Picture& guide, Border border,
                         const BilateralWeights& weights, int x, int y) {
    const int radius = std::max(weights.diameter / 2, 1);
    PixelValues sums{};
    double total = 0;
    for (int dy = -radius; dy <= radius; ++dy) {
        for (int dx = -radius; dx <= radius; ++dx) {
            if (dx * dx + dy * dy > radius * radius) continue;
            double difference = 0;
            for (int c = 0; c < guide.format.channels; ++c)
                difference +=
                    std::abs(Neighborhood(guide, border, x, y, c).beside(dx, dy) - guide.at(x, y, c));
            const double weight = std::exp(-(std::pow(difference / weights.sigma_color, 2) +
                                             (dx * dx + dy * dy) / std::pow(weights.sigma_space, 2)) /
                                           2);
            total += weight;
            for (int c = 0; c < image.format.channels; ++c)
                sums.at(c) += weight * Neighborhood(image, border, x, y, c).beside(dx, dy);
        }
    }
    for (double& sum : sums) sum /= total;
    return sums;
}

// The last of the formats is the guide's.
void check_bilateral(Backend backend, const std::vector<Format>& formats, Border border, int diameter) {
    const Format guide = formats.back();
    const double range = is_float(guide.type) ? 1 : type_max(guide.type) - type_min(guide.type);
    const BilateralWeights weights{diameter, 0.2 * range * guide.channels, 0.3 * diameter};
    const FilterOptions options = options_with(border, formats[0]);
    const auto call = [&](const Operands& o) {
        o.in.size() == 1
            ? bilateral(o.in[0], o.out[0], weights, o.with(options))
            : bilateral(o.in[0], o.in[1], o.out[0], weights, {o.options, with(options, BorderOptions())});
    };
    OperationCheck check{formats, formats[0], call, [&](const std::vector<Picture>& inputs, int x, int y) {
                             return bilateral_at(inputs[0], inputs.back(), border, weights, x, y);
                         }};
    check.draw = Draw::colors;
    check.tolerance.absolute = is_float(formats[0].type) ? 2e-5 : 1;
    diameter < 15 ? run_large_filter(check, backend) : check.run(backend, Scenario{{37, 35}, {1, 2}, {3, 1}});
}

TEST_P(Denoise, BilateralWeighsByDistanceAndDifference) {
    for (const int diameter : {1, 4, 7, 31}) {
        SCOPED_TRACE(diameter);
        for_some_formats(diameter, [&](Format format, Border border) {
            check_bilateral(backend(), {format}, border, diameter);
        });
    }
}

TEST_P(Denoise, BilateralTakesItsDifferencesFromAGuide) {
    for (const Format guide : {u8c1, u8c3, f32c1}) {
        for_some_formats(guide.channels, [&](Format format, Border border) {
            const bool constant_suits_both = format == guide;
            check_bilateral(backend(), {format, guide},
                            border == Border::constant && !constant_suits_both ? Border::wrap : border, 5);
        });
    }
    check_bilateral(backend(), {u8c4, u8c4}, Border::constant, 31);
}

TEST_P(Denoise, TheNarrowestSigmaStillAveragesEqualColours) {
    Image dst({3, 1}, u8c1, memory());
    bilateral(Picture::row(u8c1, {0, 50, 200}).in(memory()), Picture::row(u8c1, {7, 7, 8}).in(memory()), dst,
              {3, 1e-200, 1e200}, Border::constant);
    EXPECT_EQ(values_of(dst), (Values{25, 25, 200}));
}

TEST_P(Denoise, RefusesBadArguments) {
    const Image src({2, 2}, u16c1, memory());
    const Image halves({2, 2}, {Type::f16, 1}, memory());
    const Image larger({3, 2}, u8c1, memory());
    Image dst({2, 2}, u16c1, memory());
    EXPECT_TRUE(fails(invalid, "median: the window is 33x33; accepted: odd sides from 1 to 31",
                      [&] { median(src, dst, 33); }));
    EXPECT_TRUE(fails(invalid, "median: side is 9; for u16c1, accepted: odd sides up to 7",
                      [&] { median(src, dst, 9); }));
    EXPECT_TRUE(fails(invalid, "diameter is 0; accepted: 1 to 31", [&] { bilateral(src, dst, {0, 1, 1}); }));
    EXPECT_TRUE(fails(invalid, "sigma_space is nan", [&] { bilateral(src, dst, {3, 1, not_a_number}); }));
    EXPECT_TRUE(fails(ErrorCode::unsupported_format, "guide is f16c1", [&] {
        bilateral(src, halves, dst, {3, 1, 1});
    }));
    EXPECT_TRUE(fails(ErrorCode::size_mismatch, "guide is 3x2", [&] {
        bilateral(src, larger, dst, {3, 1, 1});
    }));
    EXPECT_TRUE(fails(ErrorCode::overlap, "dst overlaps guide", [&] {
        bilateral(src, dst, dst, {3, 1, 1});
    }));
}

}  // namespace
}  // namespace cuimg::test
