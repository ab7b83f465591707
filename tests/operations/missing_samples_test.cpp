// The non-linear filters take a NaN for a missing sample, and leave it out of the window.
#include <algorithm>
#include <cmath>

#include "tests/support/filter_check.hpp"
#include "tests/support/random_choice.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(MissingSamples);

// As a depth map has them: alone, and in areas larger than a window.
Picture with_holes(Size size, Format format, std::mt19937& random) {
    Picture picture = Picture::random(size, format, random, Draw::colors);
    for (std::size_t i = 0; i < picture.values.size(); ++i) {
        if (i / format.channels % size.width % 40 < 12 || chance(random, 5)) picture.values[i] = not_a_number;
    }
    return picture;
}

Values sorted_numbers(Values samples) {
    samples.erase(std::remove_if(samples.begin(), samples.end(), [](double x) { return std::isnan(x); }),
                  samples.end());
    std::sort(samples.begin(), samples.end());
    return samples;
}

// `rank` picks from the window's sorted numbers, given how many there are.
void check_rank(Backend backend, Window window, const FilterCall& call, std::size_t (*rank)(std::size_t)) {
    for (const Format format : {f32c1, f32c3}) {
        OperationCheck check =
            filter_check(format, Type::f32, Border::reflect, call, [=](const Neighborhood& around) {
                const Values numbers = sorted_numbers(around.samples(window));
                return numbers.empty() ? not_a_number : numbers[rank(numbers.size())];
            });
        check.draw_picture = with_holes;
        check.run(backend, Scenario{{96, 21}});
        check.run(backend, Scenario{{53, 9}, {1, 2}, {3, 1}});
    }
}

TEST_P(MissingSamples, AMedianIsThatOfTheWindowsNumbers) {
    for (const int side : {3, 5, 7}) {
        check_rank(
            backend(), side,
            [=](auto src, auto dst, const FilterOptions& options) { median(src, dst, side, options); },
            [](std::size_t count) { return count / 2; });
    }
}

TEST_P(MissingSamples, AnExtremeIsThatOfTheWindowsNumbers) {
    for (const Window window : {Window(3), Window(4, 2), Window(9), Window(35, 3)}) {
        check_rank(
            backend(), window,
            [=](auto src, auto dst, const FilterOptions& options) { erode(src, dst, window, options); },
            [](std::size_t /*count*/) { return std::size_t{0}; });
        check_rank(
            backend(), window,
            [=](auto src, auto dst, const FilterOptions& options) { dilate(src, dst, window, options); },
            [](std::size_t count) { return count - 1; });
    }
}

TEST_P(MissingSamples, ALoneOneInAFlatImageSpoilsNoOtherPixel) {
    using Unary = std::function<void(ConstImageView, ImageView)>;
    const std::vector<Unary> filters{
        [](auto src, auto dst) { median(src, dst, 3); },
        [](auto src, auto dst) { median(src, dst, 7); },
        [](auto src, auto dst) { erode(src, dst, 3); },
        [](auto src, auto dst) { dilate(src, dst, 33); },
        [](auto src, auto dst) { open(src, dst, StructuringElement::ellipse(5)); },
        [](auto src, auto dst) { close(src, dst, StructuringElement::ellipse(11)); },
        [](auto src, auto dst) {
            bilateral(src, dst, {5, 1, 2});
        },
        [](auto src, auto dst) {
            bilateral(src, src, dst, {9, 1, 2});
        },
        [](auto src, auto dst) { Pipeline(f32c1).median(3).erode(3).run(src, dst); }};
    const Picture flat = Picture::of({19, 13}, f32c1, {2});
    for (const auto& [x, y] : {std::pair(0, 0), std::pair(9, 6), std::pair(18, 11)}) {
        Picture input = flat;
        input.at(x, y, 0) = not_a_number;
        for (std::size_t i = 0; i < filters.size(); ++i) {
            Image dst(flat.size, f32c1, memory());
            filters[i](input.in(memory()), dst);
            Picture result = Picture::read(dst);
            // Only a bilateral filter cannot fill the hole, as it weighs each sample by its likeness to that
            // one.
            const bool is_bilateral = i == 6 || i == 7;
            EXPECT_EQ(std::isnan(result.at(x, y, 0)), is_bilateral) << "filter " << i;
            if (is_bilateral) result.at(x, y, 0) = 2;
            EXPECT_TRUE(same(result, flat, {0, is_bilateral ? 1e-6 : 0}))
                << "filter " << i << ", hole at " << x << ", " << y;
        }
    }
}

}  // namespace
}  // namespace cuimg::test
