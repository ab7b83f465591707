// Blurs past 7x7, and the adaptive threshold that is built on them.
#include "tests/support/geometry_check.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(LargeBlur);

// A wide blur would turn noise into a flat gray, in which no misplaced tap shows. So this has large patches
// too.
Picture patches(Size size, Format format, std::mt19937& random) {
    const Picture levels =
        Picture::random({size.width / 29 + 1, size.height / 23 + 1}, format, random, Draw::colors);
    Picture picture = Picture::random(size, format, random, Draw::colors);
    return picture_from(size, format, [&](int x, int y, int c) {
        return chance(random, 5) ? picture.at(x, y, c) : levels.at(x / 29, y / 23, c);
    });
}

Picture blurred(const Picture& image, Border border, const Values& across, const Values& down) {
    const Picture rows = filtered(image, border, [&](auto& around) {
        return around.weighted({static_cast<int>(across.size()), 1}, across);
    });
    return filtered(rows, border, [&](auto& around) {
        return around.weighted({1, static_cast<int>(down.size())}, down);
    });
}

Picture box_of(const Picture& image, Border border, Window window) {
    return blurred(image, border, normalised(Values(window.width, 1)), normalised(Values(window.height, 1)));
}

void check_large_blur(Backend backend, OperationCheck check, Window window, double byte_tolerance) {
    SCOPED_TRACE(testing::Message() << "window " << window.width << "x" << window.height);
    const Type type = check.output.type;
    check.tolerance.absolute = type == Type::u8 ? byte_tolerance : 1;
    if (type == Type::f32) check.tolerance.absolute = 1e-7 * (window.width + window.height + 2);
    check.draw_picture = patches;
    run_large_filter(check, backend);
}

TEST_P(LargeBlur, GaussiansAreWithinOne) {
    int turn = 0;
    for (const Window window : {Window(15), Window(33, 9), Window(3, 63), Window(127, 1), Window(127)}) {
        for_some_formats(turn++, [&](Format format, Border border) {
            const auto call = [&](auto src, auto dst, auto shared) {
                gaussian_blur(src, dst, window, with(shared, GaussianOptions()));
            };
            const auto reference = [&](const Picture& image) {
                return blurred(image, border, gaussian_weights(window.width, {}),
                               gaussian_weights(window.height, {}));
            };
            check_large_blur(backend(), whole_filter_check(format, border, call, reference), window, 1);
        });
    }
}

TEST_P(LargeBlur, AGaussianOfBytesIsWithinSixTenthsOfTheExactValue) {
    std::mt19937 random(1);
    Picture image = patches({150, 90}, u8c1, random);
    for (int x = 0; x < 150 * 40; ++x) image.values[x] = chance(random, 2) ? 0 : 255;
    const Image src = image.in(memory());
    Image dst(image.size, u8c1, memory());
    for (const int side : {9, 31, 127}) {
        for (const Sigmas sigmas : {Sigmas{1e-30, 0.3}, Sigmas{0.45, 0.8}, Sigmas{0.8, 0.45}, Sigmas{2, 5},
                                    Sigmas{20, 9}, Sigmas{1e30, 1e4}}) {
            gaussian_blur(src, dst, side, sigmas);
            const Picture exact = blurred(image, Border::reflect101, gaussian_weights(side, sigmas.x),
                                          gaussian_weights(side, sigmas.y));
            EXPECT_TRUE(same(Picture::read(dst), exact, {0.6})) << side << ", sigma " << sigmas.x;
        }
    }
}

TEST_P(LargeBlur, BoxesOfBytesAreExact) {
    int turn = 0;
    for (const Window window :
         {Window(9, 3), Window(33), Window(1, 35), Window(127, 65), Window(255, 1), Window(255)}) {
        for_some_formats(turn++, [&](Format format, Border border) {
            const auto call = [&](auto src, auto dst, auto shared) { box_blur(src, dst, window, shared); };
            const auto reference = [&](const Picture& image) { return box_of(image, border, window); };
            check_large_blur(backend(), whole_filter_check(format, border, call, reference), window, 0);
        });
    }
}

TEST_P(LargeBlur, TheBrightestImageStaysAsItIs) {
    for (const Format format : {u8c1, u8c4, u16c1}) {
        const Picture white = Picture::of({70, 40}, format, {type_max(format.type)});
        Image dst(white.size, format, memory());
        box_blur(white.in(memory()), dst, max_box_window);
        EXPECT_TRUE(same(Picture::read(dst), white));
        gaussian_blur(white.in(memory()), dst, max_gaussian_window);
        EXPECT_TRUE(same(Picture::read(dst), white));
    }
}

// A running sum would carry it along the row for good.
TEST_P(LargeBlur, AnInfinitySpoilsOnlyTheWindowsThatHaveIt) {
    Picture image = Picture::of({200, 150}, f32c1, {1});
    image.at(70, 60, 0) = infinity;
    const auto with_square = [&](int side) {
        return picture_from(image.size, f32c1, [&](int x, int y, int /*channel*/) {
            return std::max(std::abs(x - 70), std::abs(y - 60)) <= side / 2 ? infinity : 1;
        });
    };
    Image dst(image.size, f32c1, memory());
    box_blur(image.in(memory()), dst, 41);
    EXPECT_TRUE(same(Picture::read(dst), with_square(41), {1e-6}));
    gaussian_blur(image.in(memory()), dst, 41, Sigma{1e-3});
    EXPECT_TRUE(same(Picture::read(dst), with_square(1), {1e-6}));
}

TEST_P(LargeBlur, ASigmaAloneChoosesOpenCvsWindow) {
    std::mt19937 random(1);
    for (const auto& [format, window] : {std::pair(u8c1, Window(17, 5)), std::pair(f32c1, Window(21, 7))}) {
        const Image src = Picture::random({60, 30}, format, random, Draw::colors).in(memory());
        Image expected(src.size(), format, memory());
        Image actual(src.size(), format, memory());
        gaussian_blur(src, expected, window, {Sigmas{2.5, 0.7}, Border::wrap});
        gaussian_blur(src, actual, Sigmas{2.5, 0.7}, Border::wrap);
        EXPECT_EQ(values_of(actual), values_of(expected));
        gaussian_blur(src, expected, window.width, Sigma{2.5});
        Pipeline(format).gaussian_blur(Sigma{2.5}).run(src, actual);
        EXPECT_EQ(values_of(actual), values_of(expected));
        EXPECT_TRUE(fails(invalid, "sigma is 22, which needs a window past 127",
                          [&] { gaussian_blur(src, actual, Sigma{22}); }));
        EXPECT_TRUE(fails(invalid, "sigma is -1", [&] { gaussian_blur(src, actual, Sigmas{1, -1}); }));
    }
}

TEST_P(LargeBlur, AnAdaptiveThresholdComparesWithTheRoundedBlur) {
    int turn = 0;
    for (const AdaptiveLevel level :
         {AdaptiveLevel{3, 0}, AdaptiveLevel{{1, 7}, -2.5}, AdaptiveLevel{31, 4}, AdaptiveLevel{255, -7},
          AdaptiveLevel{9, 1e9}, AdaptiveLevel{9, -1e300}, AdaptiveLevel{7, 0.5, LocalMean::gaussian},
          AdaptiveLevel{{127, 41}, 3, LocalMean::gaussian}}) {
        SCOPED_TRACE(turn);
        const Border border = all_borders.at(turn % all_borders.size());
        const ThresholdMode mode = turn++ % 2 == 0 ? ThresholdMode::binary : ThresholdMode::binary_inverted;
        const auto call = [&](auto src, auto dst, auto shared) {
            adaptive_threshold(src, dst, level, 200, mode, shared);
        };
        const auto reference = [&](const Picture& image) {
            Picture mean = box_of(image, border, level.window);
            if (level.mean == LocalMean::gaussian) {
                Image blur(image.size, u8c1, Memory::host);
                gaussian_blur(image.in(Memory::host), blur, level.window,
                              with(options_with(border, u8c1), GaussianOptions()));
                mean = Picture::read(blur);
            }
            return picture_from(image.size, u8c1, [&](int x, int y, int c) {
                const bool is_above = image.at(x, y, c) > std::round(mean.at(x, y, c)) - level.offset;
                return is_above == (mode == ThresholdMode::binary) ? 200 : 0;
            });
        };
        OperationCheck check = whole_filter_check(u8c1, border, call, reference);
        check.draw_picture = patches;
        run_large_filter(check, backend());
    }
}

TEST_P(LargeBlur, AnAdaptiveThresholdRefusesBadArguments) {
    const Image src({2, 2}, u8c1, memory());
    Image dst({2, 2}, u8c1, memory());
    constexpr ThresholdMode binary = ThresholdMode::binary;
    EXPECT_TRUE(fails(invalid, "odd sides from 1 to 127", [&] {
        adaptive_threshold(src, dst, {129, 0, LocalMean::gaussian}, 255, binary);
    }));
    EXPECT_TRUE(fails(invalid, "offset is NaN", [&] {
        adaptive_threshold(src, dst, {3, not_a_number}, 255, binary);
    }));
    EXPECT_TRUE(fails(invalid, "accepted: binary and binary_inverted",
                      [&] { adaptive_threshold(src, dst, {3}, 255, ThresholdMode::truncate); }));
    EXPECT_TRUE(fails(ErrorCode::unsupported_format, "adaptive_threshold: src is u8c3; accepted: u8c1",
                      [&] { Pipeline(u8c3).adaptive_threshold({3}, 255, binary); }));
}

}  // namespace
}  // namespace cuimg::test
