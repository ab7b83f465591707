#include "tests/support/geometry_check.hpp"
#include "tests/support/rounds.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Projections);

struct Projecting {
    void (*call)(ConstImageView, ImageView, StreamRef);
    bool of_rows;
    bool is_mean;

    Picture of(const Picture& image, Type type) const {
        const int length = of_rows ? image.size.width : image.size.height;
        const Size size = of_rows ? Size{1, image.size.height} : Size{image.size.width, 1};
        return picture_from(size, {type, image.format.channels}, [&](int x, int y, int c) {
            double sum = 0;
            for (int i = 0; i < length; ++i) sum += of_rows ? image.at(i, y, c) : image.at(x, i, c);
            return is_mean ? sum / length : sum;
        });
    }
};

constexpr std::array<Projecting, 4> projections{{{row_sums, true, false},
                                                 {row_means, true, true},
                                                 {column_sums, false, false},
                                                 {column_means, false, true}}};

TEST_P(Projections, AddUpEachLine) {
    std::mt19937 random = next_generator();
    for (int trial = 0; trial < 96 * rounds() && !HasFailure(); ++trial) {
        const Projecting& projecting = projections.at(trial % 4);
        const Format format{filter_types.at(trial / 4 % 4), one_of(random, {1, 1, 2, 3, 4})};
        const Size size =
            one_of(random, {random_size(random), Size{between(random, 1, 40), between(random, 100, 6000)},
                            Size{between(random, 1000, 3000), 5}});
        const bool is_of_floats = format.type == Type::f32;
        const Picture image =
            Picture::random(size, format, random, is_of_floats ? Draw::colors : Draw::anything);
        const Picture expected =
            projecting.of(image, is_of_floats || chance(random, 2) ? Type::f32 : Type::s32);
        const auto call = [&](ConstImageView src, ImageView dst) { projecting.call(src, dst, {}); };
        EXPECT_TRUE(moves_into(image, expected, memory(), random, call, {0, is_of_floats ? 2e-7 : 0}))
            << trial;
    }
}

// Each large value takes the low bits of the sum that it joins, so every order has a result of its own.
TEST_P(Projections, AddFloatsInTheSameOrderEverywhere) {
    std::mt19937 random(1);
    for (const Projecting& projecting : projections) {
        const Picture image = picture_from({700, 700}, {Type::f32, 3}, [&](int x, int y, int /*c*/) {
            if ((x + y) % 7 != 0) return between(random, 1, 1000) / 7.0;
            return (x + y) % 14 == 0 ? 1e16 : -1e16;
        });
        const Size size = projecting.of_rows ? Size{1, 700} : Size{700, 1};
        const auto call = [&](ConstImageView src, ImageView dst) { projecting.call(src, dst, {}); };
        EXPECT_TRUE(moves_into(image, moved(image, size, Memory::host, call), memory(), random, call));
    }
}

TEST_P(Projections, NeverCutASumOff) {
    const Image bright = Picture::of({1, 40000}, u16c1, {60000}).in(memory());
    Image whole({1, 1}, {Type::s32, 1}, memory());
    Image real({1, 1}, f32c1, memory());
    EXPECT_TRUE(
        fails(invalid, "may not fit in s32; make the result f32", [&] { column_sums(bright, whole); }));
    EXPECT_TRUE(
        fails(invalid, "may not fit in s32", [&] { Pipeline(u16c1).column_sums().run(bright, whole); }));
    Pipeline(u16c1).column_sums().into(Type::f32).run(bright, real);
    EXPECT_EQ(values_of(real), Values{2.4e9});
    column_means(bright, whole);
    EXPECT_EQ(values_of(whole), Values{60000});

    row_sums(Picture::of({32768, 1}, u16c1, {65535}).in(memory()), whole);
    EXPECT_EQ(values_of(whole), Values{32768.0 * 65535});
    const Image dark = Picture::of({65537, 1}, s16c1, {-32768}).in(memory());
    row_sums(dark.roi({0, 0, 65536, 1}), whole);
    EXPECT_EQ(values_of(whole), Values{-0x1p31});
    EXPECT_TRUE(fails(invalid, "more than 65536 samples of s16", [&] { row_sums(dark, whole); }));
}

TEST_P(Projections, RefuseWhatDoesNotFit) {
    const Image image({4, 3}, u8c3, memory());
    Image line({4, 1}, {Type::s32, 3}, memory());
    Image bytes({4, 1}, u8c3, memory());
    EXPECT_TRUE(fails(ErrorCode::size_mismatch, "dst is 4x1; where src is 4x3 it must be 1x3",
                      [&] { row_sums(image, line); }));
    EXPECT_TRUE(fails(ErrorCode::size_mismatch, "where src is 4x0", [&] {
        column_sums(image.roi({0, 0, 4, 0}), line);
    }));
    EXPECT_TRUE(fails(ErrorCode::unsupported_format, "dst is u8c3", [&] { column_means(image, bytes); }));
}

}  // namespace
}  // namespace cuimg::test
