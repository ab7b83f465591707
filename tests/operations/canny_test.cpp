#include <set>

#include "tests/support/masks.hpp"
#include "tests/support/rounds.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Canny);

Picture sobel_of(const Picture& image, Axis axis, Aperture aperture) {
    const std::array<std::pair<Values, Values>, 4> apertures{
        {{{-1, 0, 1}, {1, 2, 1}},
         {{-1, -2, 0, 2, 1}, {1, 4, 6, 4, 1}},
         {{-1, -4, -5, 0, 5, 4, 1}, {1, 6, 15, 20, 15, 6, 1}},
         {{-1, 0, 1}, {3, 10, 3}}}};
    const auto& [along, across] = apertures.at(static_cast<std::size_t>(aperture));
    const Values weights = axis == Axis::x ? outer_product(along, across) : outer_product(across, along);
    const auto side = static_cast<int>(along.size());
    return filtered(image, Border::replicate,
                    [&](const Neighborhood& around) { return around.weighted(side, weights); });
}

Picture edges_of(const Picture& dx, const Picture& dy, CannyThresholds thresholds, Norm norm) {
    const auto magnitude = [&](int x, int y) {
        if (x < 0 || y < 0 || x >= dx.size.width || y >= dx.size.height) return 0.0;
        const double a = dx.at(x, y, 0);
        const double b = dy.at(x, y, 0);
        return norm == Norm::l1 ? std::abs(a) + std::abs(b) : a * a + b * b;
    };
    const auto bound = [&](double threshold) { return norm == Norm::l1 ? threshold : threshold * threshold; };
    const Picture candidates = picture_from(dx.size, u8c1, [&](int x, int y, int c) {
        const double own = magnitude(x, y);
        const double slope = std::abs(dy.at(x, y, c)) * 32768 / std::abs(dx.at(x, y, c));
        const int side = dx.at(x, y, c) * dy.at(x, y, c) < 0 ? -1 : 1;
        if (own <= bound(thresholds.low)) return false;
        if (slope < 13573) return own > magnitude(x - 1, y) && own >= magnitude(x + 1, y);
        if (slope > 79109) return own > magnitude(x, y - 1) && own >= magnitude(x, y + 1);
        return own > magnitude(x - side, y - 1) && own > magnitude(x + side, y + 1);
    });
    const Picture labels = flood_fill_labels(candidates, Connectivity::eight);
    std::set<double> strong;
    for (int i = 0; i < static_cast<int>(labels.values.size()); ++i) {
        if (labels.values[i] != 0 && magnitude(i % dx.size.width, i / dx.size.width) > bound(thresholds.high))
            strong.insert(labels.values[i]);
    }
    return picture_from(dx.size, u8c1,
                        [&](int x, int y, int c) { return 255 * strong.count(labels.at(x, y, c)); });
}

// Steps of many heights under noise, so that there are ties, weak edges and strong ones.
Picture textured(Size size, std::mt19937& random) {
    const Picture mask = random_mask(size, random);
    const int step = one_of(random, {10, 30, 255});
    const int noise = one_of(random, {0, 3, 40});
    return picture_from(size, u8c1, [&](int x, int y, int c) {
        return (mask.at(x / 3, y / 3, c) != 0 ? step : 0) + between(random, 0, noise) +
               (chance(random, 999) ? 90 : 0);
    });
}

TEST_P(Canny, FollowsItsDefinition) {
    std::mt19937 random = next_generator();
    for (int trial = 0; trial < 60 * rounds() && !HasFailure(); ++trial) {
        const Picture image = textured(random_mask_size(random), random);
        const Norm norm = trial % 2 == 0 ? Norm::l1 : Norm::l2;
        const double low = one_of(random, {0.0, 20.5, 39.0, 100.0});
        const CannyThresholds thresholds{low, low + one_of(random, {0.0, 60.7, 150.0})};
        const Picture expected = edges_of(sobel_of(image, Axis::x, Aperture::three),
                                          sobel_of(image, Axis::y, Aperture::three), thresholds, norm);
        EXPECT_TRUE(moves_into(image, expected, memory(), random,
                               [&](auto src, auto dst) { canny(src, dst, thresholds, norm); }))
            << "trial " << trial;
    }
}

TEST_P(Canny, TakesDeepImagesAndAnyAperture) {
    std::mt19937 random = next_generator();
    for (int trial = 0; trial < 24 * rounds() && !HasFailure(); ++trial) {
        const Format format = std::array{u8c1, u16c1, f32c1}.at(trial % 3);
        const auto aperture = static_cast<Aperture>(trial % 4);
        // With these, floats are exact too.
        const Norm norm = format != f32c1 && trial / 12 % 2 == 0 ? Norm::l2 : Norm::l1;
        const double unit = std::array{1.0, 257.0, 1.0 / 256}.at(trial % 3);
        Picture image = textured(random_mask_size(random), random);
        image.format = format;
        for (double& value : image.values) value *= unit;
        const double gain = std::array{4, 48, 640, 16}.at(trial % 4) * unit;
        const CannyThresholds thresholds{5.1 * gain, 20 * gain};
        const Picture expected = edges_of(sobel_of(image, Axis::x, aperture),
                                          sobel_of(image, Axis::y, aperture), thresholds, norm);
        EXPECT_TRUE(moves_into(image, expected, memory(), random,
                               [&](auto src, auto dst) {
                                   canny(src, dst, thresholds, {norm, aperture});
                               }))
            << "trial " << trial;
    }
}

TEST_P(Canny, NoGradientSaturates) {
    for (const auto& [format, white] : {std::pair(u8c1, 255.0), {u16c1, 65535}, {f32c1, 0.75}}) {
        const Image step = Picture::of({8, 5}, format, {0, 0, 0, 0, white, white, white, white}).in(memory());
        const Values expected = Picture::of({8, 5}, u8c1, {0, 0, 0, 255, 0, 0, 0, 0}).values;
        const CannyThresholds thresholds{0, 600 * white};
        Image edges(step.size(), u8c1, memory());
        canny(step, edges, thresholds, {Aperture::seven, Norm::l2});
        EXPECT_EQ(values_of(edges), expected);

        Pipeline p(format);
        const Pipeline::Input dy = p.sobel(Axis::y, {Aperture::seven, Border::replicate}).keep();
        p.from(p.source()).sobel(Axis::x, {Aperture::seven, Border::replicate});
        p.canny(dy, {0.01 * white, thresholds.high}).run(step, edges);
        EXPECT_EQ(values_of(edges), expected);
    }
}

TEST_P(Canny, TakesDerivativesOfAnySize) {
    std::mt19937 random = next_generator();
    for (int trial = 0; trial < 20 * rounds() && !HasFailure(); ++trial) {
        const Picture dx = Picture::random(random_mask_size(random), s16c1, random);
        const Picture dy = Picture::random(dx.size, s16c1, random);
        const Norm norm = trial % 2 == 0 ? Norm::l1 : Norm::l2;
        const CannyThresholds thresholds{9000, norm == Norm::l1 ? 55000.0 : 40000.0};
        const PlacedImage placed_dy(dy, memory(), Placement::random(random), Surround::nothing);
        EXPECT_TRUE(
            moves_into(dx, edges_of(dx, dy, thresholds, norm), memory(), random,
                       [&](auto src, auto dst) { canny(src, placed_dy.view(), dst, thresholds, norm); }))
            << "trial " << trial;
    }
}

TEST_P(Canny, OfTwoEqualNeighboursTheFirstIsTheEdge) {
    const Picture step = Picture::of({6, 6}, u8c1, {0, 0, 0, 100, 100, 100});
    const auto edges = [&](CannyThresholds thresholds) {
        return moved(step, step.size, memory(), [&](auto src, auto dst) { canny(src, dst, thresholds); })
            .values;
    };
    const Values column = Picture::of({6, 6}, u8c1, {0, 0, 255, 0, 0, 0}).values;
    EXPECT_EQ(edges({100, 399}), column);
    EXPECT_EQ(edges({399, 100}), column);
    EXPECT_EQ(edges({-infinity, 399.9}), column);
    EXPECT_EQ(edges({100, 400}), Values(36, 0));
    EXPECT_EQ(edges({100, infinity}), Values(36, 0));
}

TEST_P(Canny, RefusesWhatDoesNotFit) {
    Image gray({4, 4}, u8c1, memory());
    Image edges({4, 4}, u8c1, memory());
    const Image color({4, 4}, u8c3, memory());
    const Image derivative({4, 4}, s16c1, memory());
    constexpr ErrorCode wrong_format = ErrorCode::unsupported_format;
    EXPECT_TRUE(fails(wrong_format, "src is u8c3; accepted: u8c1", [&] { canny(color, edges, {1, 2}); }));
    EXPECT_TRUE(fails(wrong_format, "dy is u8c1; accepted: s16c1", [&] {
        canny(derivative, gray, edges, {1, 2});
    }));
    EXPECT_TRUE(fails(invalid, "high is NaN", [&] { canny(gray, edges, {1, not_a_number}); }));
    EXPECT_TRUE(fails(ErrorCode::overlap, "dst overlaps src", [&] { canny(gray, gray, {1, 2}); }));
    EXPECT_TRUE(fails(invalid, "cannot have a mask", [&] {
        Pipeline p(u8c1);
        p.canny({1, 2}).where(p.source());
    }));
}

}  // namespace
}  // namespace cuimg::test
