#include <cuimg/warp.hpp>

#include "tests/support/geometry_check.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Warps);

constexpr double border_value = 1;

double bordered(const Picture& image, Border border, int x, int y, int channel) {
    const bool inside = x >= 0 && y >= 0 && x < image.size.width && y < image.size.height;
    if (inside) return image.at(x, y, channel);
    return border == Border::constant ? border_value
                                      : Neighborhood(image, border, x, y, channel).samples(1)[0];
}

double sample_at(const Picture& image, const WarpOptions& options, PixelPoint at, int channel) {
    const auto pixel = [&](double x, double y) {
        return bordered(image, options.border.value_or(Border::constant), static_cast<int>(std::floor(x)),
                        static_cast<int>(std::floor(y)), channel);
    };
    if (options.interpolation == Interpolation::nearest) return pixel(at.x + 0.5, at.y + 0.5);
    const auto weight = [&](double distance) {
        return options.interpolation == Interpolation::cubic ? cubic_weight(distance, -0.75)
                                                             : std::max(0.0, 1 - std::abs(distance));
    };
    double sum = 0;
    for (int row = -1; row <= 2; ++row) {
        for (int column = -1; column <= 2; ++column) {
            const double x = std::floor(at.x) + column;
            const double y = std::floor(at.y) + row;
            const double share = weight(at.x - x) * weight(at.y - y);
            if (share != 0) sum += share * pixel(x, y);
        }
    }
    return sum;
}

PixelPoint operator*(const Homography& matrix, PixelPoint p) {
    const auto row = [&](int i) {
        return matrix.rows[i][0] * p.x + matrix.rows[i][1] * p.y + matrix.rows[i][2];
    };
    return {row(0) / row(2), row(1) / row(2)};
}

Homography extended(const AffineMatrix& matrix) {
    Homography homography;
    for (int i = 0; i < 6; ++i) homography.rows[i / 3][i % 3] = matrix.rows[i / 3][i % 3];
    return homography;
}

// What warp.hpp promises, where neighbours differ by the type's whole range, or for floats by 1.
Tolerance tolerance_for(Type type, Interpolation interpolation) {
    if (interpolation == Interpolation::nearest) return {};
    if (is_float(type)) return {type == Type::f16 ? 1e-3 : 1e-4};
    return {type == Type::u8 ? 1.0 : 7.0};
}

struct Trial {
    Picture input;
    Size size;
    WarpOptions options;

    Picture expected(const std::function<PixelPoint(int, int)>& source_of) const {
        return picture_from(size, input.format, [&](int x, int y, int c) {
            return sample_at(input, options, source_of(x, y), c);
        });
    }
    RemapOptions remap_options() const { return with(options, RemapOptions()); }
    Tolerance tolerance() const { return tolerance_for(input.format.type, options.interpolation); }
};

// Every type, channel count and interpolation. Bytes, which have more paths, come up most often.
std::vector<Trial> trials(std::mt19937& random) {
    std::vector<Trial> all;
    for (int round = 0; round < 120; ++round) {
        const Format format{round < 60 ? blended_types.at(round / 12) : Type::u8, round % 4 + 1};
        const auto side = [&] { return between(random, 1, one_of(random, {5, 110, 110})); };
        WarpOptions options{ConstantBorder{border_value}};
        options.border = all_borders.at(random() % all_borders.size());
        options.interpolation =
            std::array{Interpolation::nearest, Interpolation::bilinear, Interpolation::cubic}.at(round % 3);
        options.direction = MapDirection::output_to_source;
        all.push_back(
            {Picture::random({side(), side()}, format, random, Draw::colors), {side(), side()}, options});
    }
    return all;
}

// In multiples of 1/64, so that positions are exact, and `nearest` has only true ties.
AffineMatrix random_matrix(std::mt19937& random) {
    const int most = one_of(random, {20, 70, 70, 300});
    AffineMatrix matrix;
    for (auto& row : matrix.rows) {
        row[0] = between(random, -most, most) / 64.0;
        row[1] = between(random, -most, most) / 64.0;
        row[2] = between(random, -640, 4000) / 64.0;
    }
    return matrix;
}

TEST_P(Warps, AffineIsCloseToTheExactValue) {
    std::mt19937 random(1);
    for (const Trial& trial : trials(random)) {
        const AffineMatrix matrix = trial.options.interpolation == Interpolation::nearest || chance(random, 2)
                                        ? random_matrix(random)
                                        : rotation_about({40.3, 50.1}, between(random, 0, 359), 1.1);
        const Picture expected = trial.expected([&](double x, double y) {
            return extended(matrix) * PixelPoint{x, y};
        });
        ASSERT_TRUE(blends_into(
            trial.input, expected, memory(), random,
            [&](auto src, auto dst) { warp_affine(src, dst, matrix, trial.options); }, trial.tolerance()));
    }
}

// Each row starts one pixel further on, through more than a period of each rule. The image is twice as wide
// as a row's taps reach, so the ends of a row that wraps around are as far apart as those of a mirrored one.
TEST_P(Warps, TakeARowAtEveryPlaceInTheBorder) {
    std::mt19937 random(5);
    const AffineMatrix matrix{{{1, 1, -140.25}, {0, 0.125, -15.25}}};
    for (const auto& [interpolation, width] :
         {std::pair{Interpolation::nearest, 62}, std::pair{Interpolation::bilinear, 64},
          std::pair{Interpolation::cubic, 68}}) {
        for (const Border border : all_borders) {
            for (const Format format : {u8c3, u16c1}) {
                WarpOptions options{ConstantBorder{border_value}, interpolation,
                                    MapDirection::output_to_source};
                options.border = border;
                const Trial trial{
                    Picture::random({width, 6}, format, random, Draw::colors), {32, 280}, options};
                const Picture expected = trial.expected([&](double x, double y) {
                    return extended(matrix) * PixelPoint{x, y};
                });
                ASSERT_TRUE(blends_into(
                    trial.input, expected, memory(), random,
                    [&](auto src, auto dst) { warp_affine(src, dst, matrix, options); }, trial.tolerance()));
            }
        }
    }
}

TEST_P(Warps, PerspectiveIsCloseToTheExactValue) {
    std::mt19937 random(2);
    for (Trial& trial : trials(random)) {
        if (trial.options.interpolation == Interpolation::nearest)
            trial.options.interpolation = Interpolation::bilinear;
        Homography matrix = extended(rotation_about({40.3, 50.1}, between(random, 0, 359), 0.9));
        matrix.rows[2][0] = between(random, -20, 50) * 1e-4;
        matrix.rows[2][1] = between(random, -20, 50) * 1e-4;
        const Picture expected = trial.expected([&](double x, double y) {
            return matrix * PixelPoint{x, y};
        });
        ASSERT_TRUE(blends_into(
            trial.input, expected, memory(), random,
            [&](auto src, auto dst) { warp_perspective(src, dst, matrix, trial.options); },
            trial.tolerance()));
    }
}

// Neighbouring outputs then come from far apart, where a float cannot hold the offset between them finely.
TEST_P(Warps, AreAsCloseWhereTheSourceIsFarAwayOrShrinksMuch) {
    std::mt19937 random(4);
    const std::vector<Homography> matrices{
        {{{150.13, 0.37, 3.3}, {0.21, 150.07, 1.7}, {0, 0, 1}}},
        {{{1.01, 0.02, 1e6}, {0.03, 0.99, 1e6}, {1e-3, 2e-3, 1}}},
        {{{1, 0, 0.3}, {0, 1, 0.6}, {-0.0247, 1e-5, 1}}}};  // Its horizon is in view.
    for (const Homography& matrix : matrices) {
        for (const Format format : {u8c1, u8c3, u16c1, f32c1}) {
            const Trial trial{Picture::random({101, 67}, format, random, Draw::colors),
                              {70, 40},
                              {Border::wrap, MapDirection::output_to_source}};
            const Picture expected = trial.expected([&](double x, double y) {
                return matrix * PixelPoint{x, y};
            });
            const auto warp = [&](ConstImageView src, ImageView dst) {
                if (matrix.rows[2][0] != 0) return warp_perspective(src, dst, matrix, trial.options);
                const auto& [x, y, divisor] = matrix.rows;
                warp_affine(src, dst, {{{x[0], x[1], x[2]}, {y[0], y[1], y[2]}}}, trial.options);
            };
            EXPECT_TRUE(blends_into(trial.input, expected, memory(), random, warp, trial.tolerance()))
                << to_string(format) << ", " << matrix.rows[0][0];
        }
    }
}

// The horizon runs diagonally, a millionth of a pixel from some pixels' centres. The terms of their divisors
// cancel, so the last row is in integers here, whose sum is exact.
TEST_P(Warps, AreAsCloseRightBesideTheHorizon) {
    constexpr double unit = 0x1p-57;
    constexpr std::int64_t per_column = -2'882'303'761'517'117;
    constexpr std::int64_t per_row = per_column + 123'456'789;
    constexpr std::int64_t constant = (-50 * per_column + 5'000'000'000) & -64;
    const Homography matrix{
        {{1, 0, 0.25}, {0, 1, 0.5}, {per_column * unit, per_row * unit, constant * unit}}};
    std::mt19937 random(5);
    for (const Format format : {u8c3, u16c1, f32c1}) {
        const Trial trial{Picture::random({101, 67}, format, random, Draw::colors),
                          {50, 50},
                          {Border::wrap, MapDirection::output_to_source}};
        const Picture expected = trial.expected([&](int x, int y) {
            const double divisor = static_cast<double>(per_column * x + per_row * y + constant) * unit;
            return PixelPoint{(x + 0.25) / divisor, (y + 0.5) / divisor};
        });
        EXPECT_TRUE(blends_into(
            trial.input, expected, memory(), random,
            [&](auto src, auto dst) { warp_perspective(src, dst, matrix, trial.options); },
            trial.tolerance()))
            << to_string(format);
    }
}

TEST_P(Warps, RemapTakesOneMapOrTwo) {
    std::mt19937 random(3);
    for (const Trial& trial : trials(random)) {
        const Homography matrix = extended(random_matrix(random));
        const int jitter = one_of(random, {0, 100, 9000});
        const Picture map = picture_from(trial.size, {Type::f32, 2}, [&](double x, double y, int c) {
            const PixelPoint at = matrix * PixelPoint{x, y};
            return (c == 0 ? at.x : at.y) + between(random, -jitter, jitter) / 64.0;
        });
        const auto plane = [&](int c) {
            return picture_from(map.size, f32c1, [&](int x, int y, int) { return map.at(x, y, c); });
        };
        const Picture expected = trial.expected([&](int x, int y) {
            return PixelPoint{map.at(x, y, 0), map.at(x, y, 1)};
        });
        const bool has_two = chance(random, 2);
        const auto call = [&](ConstImageView src, ImageView dst) {
            const auto placed = [&](const Picture& picture) {
                return PlacedImage(picture, src.memory(), Placement::random(random), Surround::nothing);
            };
            if (has_two)
                remap(src, placed(plane(0)).view(), placed(plane(1)).view(), dst, trial.remap_options());
            else
                remap(src, placed(map).view(), dst, trial.remap_options());
        };
        ASSERT_TRUE(blends_into(trial.input, expected, memory(), random, call, trial.tolerance()));
    }
}

// A GPU reads such maps' pixels from shared memory, unless one entry of a warp is far from the others.
TEST_P(Warps, RemapTurnsTheMiddleOfAnImageByAnyAngle) {
    std::mt19937 random(5);
    for (Trial& trial : trials(random)) {
        trial.input = Picture::random({130, 120}, trial.input.format, random, Draw::colors);
        trial.size = {between(random, 33, 70), between(random, 9, 50)};
        const int degrees =
            one_of(random, {0, 90, 180, 270}) + between(random, -1, 1) * one_of(random, {3, 45});
        const Homography turn = extended(rotation_about({0, 0}, degrees));
        Picture map = picture_from(trial.size, {Type::f32, 2}, [&](double x, double y, int c) {
            const PixelPoint at = turn * PixelPoint{x - 35, y - 25};
            return std::round(64 * (60 + (c == 0 ? at.x : at.y))) / 64;
        });
        map.values.at(random() % map.values.size()) = one_of(random, {-0.0, -3.0, 10.0, 500.0});
        const Picture expected = trial.expected([&](int x, int y) {
            return PixelPoint{map.at(x, y, 0), map.at(x, y, 1)};
        });
        const auto call = [&](ConstImageView src, ImageView dst) {
            remap(src, map.in(src.memory()), dst, trial.remap_options());
        };
        ASSERT_TRUE(blends_into(trial.input, expected, memory(), random, call, trial.tolerance()));
    }
}

TEST_P(Warps, RemapGivesTheBorderForOneNotANumberAmongInnerPixels) {
    const Picture input = Picture::of({80, 60}, u8c1, {7});
    for (const double wild : {not_a_number, -not_a_number, infinity, -infinity}) {
        const auto is_wild = [](int x, int y) { return x == 11 && y == 5; };
        const Picture map = picture_from({32, 8}, {Type::f32, 2}, [&](int x, int y, int c) {
            if (c == 0) return 20.0 + x;
            return is_wild(x, y) ? wild : 20.0 + y;
        });
        const auto call = [&](auto src, auto dst) { remap(src, map.in(memory()), dst, ConstantBorder{99}); };
        EXPECT_TRUE(
            same(moved(input, map.size, memory(), call),
                 picture_from(map.size, u8c1, [&](int x, int y, int) { return is_wild(x, y) ? 99 : 7; })));
    }
}

TEST_P(Warps, PadEveryFormatWithEveryBorder) {
    std::mt19937 random(4);
    for (const Format format : all_formats()) {
        for (const Border border : all_borders) {
            const Picture input =
                Picture::random({between(random, 1, 90), between(random, 1, 70)}, format, random);
            const Padding padding{between(random, 0, 40), between(random, 0, 40), between(random, 0, 9),
                                  between(random, 0, 9)};
            const Size size{input.size.width + padding.left + padding.right,
                            input.size.height + padding.top + padding.bottom};
            const Picture expected = picture_from(size, format, [&](int x, int y, int c) {
                return bordered(input, border, x - padding.left, y - padding.top, c);
            });
            BorderOptions options = ConstantBorder{border_value};
            options.border = border;
            ASSERT_TRUE(moves_into(input, expected, memory(), random,
                                   [&](auto src, auto dst) { pad(src, dst, padding, options); }));
        }
    }
    const auto wider_than_the_image = [](auto src, auto dst) {
        pad(src, dst, {5, 0, 5, 0}, Border::reflect101);
    };
    EXPECT_EQ(moved(Picture::row(u8c1, {1, 2, 3}), {13, 1}, memory(), wider_than_the_image).values,
              (Values{2, 1, 2, 3, 2, 1, 2, 3, 2, 1, 2, 3, 2}));
}

TEST_P(Warps, CountFromTheFirstPixelsCentre) {
    const auto doubled = [&](double shift) {
        return moved(Picture::row(u8c1, {0, 100}), {4, 1}, memory(), [&](auto src, auto dst) {
            warp_affine(src, dst, {{{2, 0, shift}, {0, 1, 0}}}, Border::replicate);
        });
    };
    EXPECT_EQ(doubled(0).values, (Values{0, 50, 100, 100}));
    EXPECT_EQ(doubled(0.5).values, (Values{0, 25, 75, 100}));
    const auto quarter_turn = [](auto src, auto dst) { warp_affine(src, dst, rotation_about({1, 1}, 90)); };
    EXPECT_EQ(
        moved(Picture::of({3, 3}, u8c1, {1, 2, 3, 4, 5, 6, 7, 8, 9}), {3, 3}, memory(), quarter_turn).values,
        (Values{3, 6, 9, 2, 5, 8, 1, 4, 7}));
}

TEST_P(Warps, GiveTheBorderAtTheHorizon) {
    const auto call = [](auto src, auto dst) {
        warp_perspective(src, dst, {{{1, 0, 0}, {0, 1, 0}, {-0.5, 0, 1}}},
                         {ConstantBorder{99}, MapDirection::output_to_source});
    };
    EXPECT_EQ(moved(Picture::row(u8c1, {10, 20, 30, 40, 50}), {5, 1}, memory(), call).values,
              (Values{10, 30, 99, 99, 99}));
}

Values remapped_row(const Picture& row, const Values& places, const RemapOptions& options, Memory memory) {
    const Picture map_x = Picture::row(f32c1, places);
    const auto call = [&](auto src, auto dst) {
        remap(src, map_x.in(memory), Picture::of(map_x.size, f32c1, {0}).in(memory), dst, options);
    };
    return moved(row, map_x.size, memory, call).values;
}

TEST_P(Warps, RemapTakesAnyCoordinate) {
    const Picture row = picture_from({40000, 1}, u8c1, [](int x, int, int) { return x % 251; });
    for (const Interpolation method :
         {Interpolation::nearest, Interpolation::bilinear, Interpolation::cubic}) {
        EXPECT_EQ(remapped_row(row, {32766, 32768, 39999}, method, memory()), (Values{136, 138, 90}));
        const Values wild{not_a_number, infinity, -infinity, 0x1p100, -0x1p100, 0x1p31, 0x1p32};
        EXPECT_EQ(remapped_row(row, wild, {method, ConstantBorder{99}}, memory()), Values(wild.size(), 99));
        EXPECT_EQ(remapped_row(row, wild, {method, Border::replicate}, memory()),
                  (Values{0, 90, 0, 90, 0, 90, 90}));
        EXPECT_EQ(remapped_row(Picture::row(u8c1, {7, 7}), wild, {method, Border::reflect}, memory()),
                  (Values{0, 7, 7, 7, 7, 7, 7}));
    }
    EXPECT_EQ(remapped_row(Picture::row(f32c1, {100, 200, 200, 200}), {-0.5},
                           {Interpolation::cubic, Border::replicate}, memory()),
              Values{90.625});
}

TEST_P(Warps, RefuseWhatTheyCannotDo) {
    constexpr ErrorCode invalid = ErrorCode::invalid_argument;
    const Image src = Picture::of({4, 4}, u8c1, {1}).in(memory());
    Image dst({4, 4}, u8c1, memory());
    EXPECT_TRUE(fails(invalid, "inverse", [&] { warp_affine(src, dst, {{{1, 2, 0}, {2, 4, 0}}}); }));
    EXPECT_TRUE(fails(invalid, "is NaN", [&] {
        warp_affine(src, dst, {{{1, 0, not_a_number}, {0, 1, 0}}});
    }));
    EXPECT_TRUE(fails(invalid, "nearest, bilinear or cubic",
                      [&] { warp_perspective(src, dst, {}, Interpolation::area); }));
    EXPECT_TRUE(fails(invalid, "negative", [&] { pad(src, dst, {1, 0, -1, 0}); }));
    EXPECT_TRUE(fails(ErrorCode::size_mismatch, "5x4", [&] { pad(src, dst, {1, 0, 0, 0}); }));
    EXPECT_TRUE(fails(ErrorCode::unsupported_format, "f32c2", [&] {
        remap(src, Image({4, 4}, f32c1, memory()), dst);
    }));
    EXPECT_THROW(warp_affine(dst, dst, {}), Error);
}

// At (300, 100) the undistorted point is (0.4, -0.2), so r^2 is 0.2 and the radial factor 0.944.
TEST_P(Warps, AnUndistortionMapFollowsTheLensModel) {
    const Calibration camera{{{{500, 0, 100}, {0, 250, 150}, {0, 0, 1}}}, {-0.3, 0.1, 0.01, 0.02}};
    Image map({320, 240}, {Type::f32, 2}, memory());
    undistortion_map(camera, map);
    const double x = 0.4 * 0.944 + 2 * 0.01 * 0.4 * -0.2 + 0.02 * (0.2 + 2 * 0.16);
    const double y = -0.2 * 0.944 + 0.01 * (0.2 + 2 * 0.04) + 2 * 0.02 * 0.4 * -0.2;
    EXPECT_TRUE(same(Picture::read(map.roi({300, 100, 1, 1})),
                     {{1, 1}, map.format(), {500 * x + 100, 250 * y + 150}}, {1e-4}));
    EXPECT_TRUE(fails(ErrorCode::invalid_argument, "coefficients", [&] {
        undistortion_map({camera.camera_matrix, {1, 2, 3}}, map);
    }));
}

TEST(Transforms, AHomographyTakesEachPointToItsCounterpartAndBack) {
    const std::array<PixelPoint, 4> road{{{560, 460}, {720, 460}, {1100, 720}, {200, 720}}};
    const std::array<PixelPoint, 4> above{{{0, 0}, {640, 0}, {640, 480}, {0, 480}}};
    const Homography matrix = homography_between(road, above);
    const auto distance = [](PixelPoint a, PixelPoint b) { return std::hypot(a.x - b.x, a.y - b.y); };
    for (std::size_t i = 0; i < road.size(); ++i) {
        EXPECT_LT(distance(matrix * road.at(i), above.at(i)), 1e-9);
        EXPECT_LT(distance(inverse(matrix) * above.at(i), road.at(i)), 1e-9);
    }
    const AffineMatrix turn = rotation_about({3, 4}, 20, 2);
    EXPECT_LT(distance(extended(inverse(turn)) * (extended(turn) * road[0]), road[0]), 1e-9);
    EXPECT_TRUE(fails(ErrorCode::invalid_argument, "line", [&] {
        homography_between({{{0, 0}, {1, 1}, {2, 2}, {0, 5}}}, above);
    }));
}

// The expected positions are OpenCV's, at (0, 0), (600, 100) and (321, 470).
TEST_P(Warps, UndistortionMapsOfEveryModelAreOpenCvs) {
    const Homography skewed{{{500, 3, 320}, {0, 480, 240}, {0, 0, 1}}};
    Image map({640, 480}, {Type::f32, 2}, memory());
    const auto has_positions = [&](const Values& expected) {
        Values found;
        for (const Rect pixel : {Rect{0, 0, 1, 1}, Rect{600, 100, 1, 1}, Rect{321, 470, 1, 1}}) {
            for (const double position : values_of(map.roi(pixel))) found.push_back(position);
        }
        return same(Picture::row(f32c1, found), Picture::row(f32c1, expected), {1e-3});
    };
    undistortion_map(
        {skewed,
         {-0.25, 0.08, 0.001, -0.002, 0.01, 0.02, -0.01, 0.005, 0.001, -0.002, 0.003, 0.001, 0.02, -0.03}},
        map);
    EXPECT_TRUE(has_positions({50.1021, 38.5056, 576.3338, 113.0852, 319.4139, 459.6152}));
    undistortion_map({skewed, {-0.25, 0.08, 0.001, -0.002}}, map);
    EXPECT_TRUE(has_positions({41.6096, 31.0328, 575.1541, 112.8130, 319.3557, 458.0993}));
    fisheye_undistortion_map({skewed, {-0.25, 0.08, 0.001, -0.002}}, map);
    EXPECT_TRUE(has_positions({78.6912, 58.1661, 552.5085, 124.1079, 319.6111, 444.4630}));
}

}  // namespace
}  // namespace cuimg::test
