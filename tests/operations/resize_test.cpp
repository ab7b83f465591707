#include <algorithm>
#include <cmath>

#include "tests/support/backend.hpp"
#include "tests/support/placed_image.hpp"
#include "tests/support/rounds.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Resize);

struct Tap {
    int at;
    double weight;
};

std::vector<Tap> taps_of(Interpolation interpolation, int i, int source, int target) {
    const double scale = 1.0 / (static_cast<double>(target) / source);
    const auto inside = [&](double at) { return static_cast<int>(std::clamp<double>(at, 0, source - 1)); };
    if (interpolation == Interpolation::nearest) return {{inside(std::floor(i * scale)), 1}};
    if (interpolation == Interpolation::bilinear) {
        const double at = (i + 0.5) * scale - 0.5;
        return {{inside(std::floor(at)), 1 - (at - std::floor(at))},
                {inside(std::floor(at) + 1), at - std::floor(at)}};
    }
    std::vector<Tap> taps;
    for (int at = inside(i * scale); at < std::min<double>((i + 1) * scale, source); ++at) {
        taps.push_back({at, (std::min(at + 1.0, (i + 1) * scale) - std::max<double>(at, i * scale)) / scale});
    }
    return taps;
}

Picture exactly_resized(const Picture& src, Size size, Interpolation interpolation) {
    Picture dst = Picture::of(size, src.format, {-0.0});  // Adding to it changes no value, not even -0.
    for (int i = 0; i < size.width * size.height; ++i) {
        const int x = i % size.width;
        const int y = i / size.width;
        for (const Tap row : taps_of(interpolation, y, src.size.height, size.height)) {
            for (const Tap column : taps_of(interpolation, x, src.size.width, size.width)) {
                for (int c = 0; c < src.format.channels; ++c)
                    dst.at(x, y, c) += row.weight * column.weight * src.at(column.at, row.at, c);
            }
        }
    }
    return dst;
}

void check(Memory memory, Format format, Interpolation interpolation, Size from, Size to,
           std::mt19937& random) {
    SCOPED_TRACE(to_string(format) + " " + std::to_string(from.width) + " to " + std::to_string(to.width));
    const bool nearest = interpolation == Interpolation::nearest;
    const Picture picture = Picture::random(from, format, random, nearest ? Draw::anything : Draw::colors);
    const PlacedImage src(picture, memory, Placement::random(random), Surround::nothing);
    const PlacedImage dst(Picture::of(to, format, {7}), memory, Placement::random(random),
                          Surround::guard_bytes);
    resize(src.view(), dst.view(), interpolation);

    const Tolerance blended{is_float(format.type) ? 1e-6 : 0.52, format.type == Type::f16 ? 1e-3 : 0};
    EXPECT_TRUE(same(Picture::read(dst.view()), exactly_resized(picture, to, interpolation),
                     nearest ? Tolerance{} : blended));
    EXPECT_TRUE(dst.guards_intact());
    Image by_cpu(to, format, Memory::host);
    resize(picture.in(Memory::host), by_cpu, interpolation);
    EXPECT_TRUE(same(Picture::read(dst.view()), Picture::read(by_cpu)));
}

TEST_P(Resize, FollowsItsFormulaInEveryFormat) {
    std::mt19937 random(1);
    const auto any_size = [&] {
        return Size{1 + static_cast<int>(random() % 100), 1 + static_cast<int>(random() % 40)};
    };
    for (const Interpolation interpolation :
         {Interpolation::nearest, Interpolation::bilinear, Interpolation::area}) {
        for (const Format format : all_formats()) {
            if (interpolation != Interpolation::nearest && format.type == Type::s32) continue;
            for (int round = 0; round < 3 * rounds(); ++round) {
                const Size from = any_size();
                check(memory(), format, interpolation, from, any_size(), random);
            }
        }
    }
}

TEST_P(Resize, AddsUpAreasOfEveryShape) {
    std::mt19937 random(4);
    for (const Format format : {u8c3, f32c1}) {
        for (const int width : {3, 45, 47, 48, 49, 100}) {
            for (const int height : {2, 4, 5, 6, 7, 8, 9, 18})
                check(memory(), format, Interpolation::area, {width, height}, {3, 2}, random);
        }
    }
}

TEST_P(Resize, AddsUpWideAreasInEveryFormat) {
    std::mt19937 random(5);
    for (const Type type : {Type::u8, Type::u16, Type::s16, Type::f16, Type::f32}) {
        for (int channels = 1; channels <= 4; ++channels) {
            for (const auto& [from, to] : {std::pair{Size{200, 50}, Size{3, 2}},
                                           {{64, 48}, {1, 1}},
                                           {{3, 400}, {2, 3}},
                                           {{531, 301}, {2, 1}}})  // Each cell has several parts.
                check(memory(), {type, channels}, Interpolation::area, from, to, random);
        }
    }
}

TEST_P(Resize, ShrinksOneAxisAndGrowsTheOther) {
    std::mt19937 random(6);
    for (const int length : {3, 6, 7, 8, 600}) {
        check(memory(), u8c3, Interpolation::area, {600, 2}, {2, length}, random);
        check(memory(), f32c1, Interpolation::area, {3, 200}, {length, 2}, random);
    }

    // Summing for each output row would read 10^12 pixels.
    constexpr int length = 1000000;
    Image src({length, 2}, u8c1, memory());
    fill(src.roi({0, 0, length, 1}), 10);
    fill(src.roi({0, 1, length, 1}), 30);
    Image dst({2, length + 1}, u8c1, memory());
    resize(src, dst, Interpolation::area);
    EXPECT_EQ(values_of(dst.roi({0, length / 2 - 1, 2, 3})), (Values{10, 10, 20, 20, 30, 30}));
    EXPECT_EQ(values_of(dst.roi({0, length, 2, 1})), (Values{30, 30}));
}

TEST_P(Resize, GivesTheSameBytesWithAScratch) {
    std::mt19937 random(7);
    const Image src = Picture::random({700, 500}, f32c1, random, Draw::colors).in(memory());
    Image with({2, 2}, f32c1, memory());
    Image without({2, 2}, f32c1, memory());
    Scratch scratch(memory());
    resize(src, with, Interpolation::area, UsingScratch{scratch});
    resize(src, without, Interpolation::area);
    EXPECT_EQ(values_of(with), values_of(without));
    EXPECT_EQ(scratch.bytes() > 0, memory() == Memory::device);

    Scratch elsewhere(memory() == Memory::device ? Memory::host : Memory::device);
    EXPECT_TRUE(fails(ErrorCode::memory_mismatch, "scratch is for",
                      [&] { resize(src, with, Interpolation::area, UsingScratch{elsewhere}); }));
}

TEST_P(Resize, TakesPixelsThatAreOnlyAlignedToASample) {
    std::mt19937 random(3);
    for (const Format format : {Format{Type::u8, 2}, u8c4, Format{Type::u16, 4}, Format{Type::f32, 2}}) {
        const Picture picture = Picture::random({40, 6}, format, random, Draw::colors);
        for (const Placement from : {Placement{}, Placement{1, 0}, Placement{0, 1}}) {
            for (const Placement to : {Placement{}, Placement{1, 0}, Placement{0, 1}}) {
                const PlacedImage src(picture, memory(), from, Surround::nothing);
                const PlacedImage dst(Picture::of({35, 5}, format, {7}), memory(), to, Surround::guard_bytes);
                resize(src.view(), dst.view(), Interpolation::nearest);
                EXPECT_TRUE(same(Picture::read(dst.view()),
                                 exactly_resized(picture, {35, 5}, Interpolation::nearest)));
                EXPECT_TRUE(dst.guards_intact());
            }
        }
    }
}

TEST_P(Resize, IsAsPreciseAtExtremeSizes) {
    std::mt19937 random(2);
    for (const Interpolation interpolation :
         {Interpolation::nearest, Interpolation::bilinear, Interpolation::area}) {
        for (const auto& [from, to] : {std::pair{Size{1, 1}, Size{33, 9}},
                                       {{300, 200}, {1, 1}},
                                       {{100003, 1}, {70001, 1}},
                                       {{1, 70001}, {1, 600000}}}) {
            check(memory(), {Type::u16, 1}, interpolation, from, to, random);
        }
    }
}

TEST_P(Resize, SamplesAtPixelCentres) {
    const auto resized = [&](const Values& row, int width, Format format = u8c1) {
        Image dst({width, 1}, format, memory());
        resize(Picture::row(format, row).in(memory()), dst, Interpolation::bilinear);
        return values_of(dst);
    };
    EXPECT_EQ(resized({0, 100, 200, 240}, 2), (Values{50, 220}));
    EXPECT_EQ(resized({0, 100}, 4), (Values{0, 25, 75, 100}));
    EXPECT_EQ(resized({1, infinity, 2}, 3, f32c1), (Values{1, infinity, 2}));
    // Pixel 8 of 17 lies exactly on the middle one of 3.
    EXPECT_EQ(resized({infinity, 1, infinity}, 17, f32c1)[8], 1);
    for (int width = 1; width < 60; ++width)
        EXPECT_EQ(resized({infinity, infinity, infinity}, width, f32c1), Values(width, infinity)) << width;
}

TEST_P(Resize, RefusesWhatItCannotDo) {
    Image image({4, 4}, u8c1, memory());
    Image deep({2, 2}, {Type::s32, 1}, memory());
    EXPECT_TRUE(
        fails(ErrorCode::size_mismatch, "both are empty", [&] { resize({}, image, Interpolation::area); }));
    EXPECT_TRUE(fails(ErrorCode::overlap, "dst overlaps src", [&] {
        resize(image, image.roi({1, 1, 2, 2}), Interpolation::nearest);
    }));
    EXPECT_TRUE(fails(ErrorCode::unsupported_format, "dst is s32c1",
                      [&] { resize(image, deep, Interpolation::nearest); }));
    EXPECT_TRUE(fails(ErrorCode::unsupported_format, "src is s32c1",
                      [&] { resize(deep, deep, Interpolation::bilinear); }));
    EXPECT_TRUE(fails(ErrorCode::invalid_argument, "interpolation is 8",
                      [&] { resize(image, image, static_cast<Interpolation>(8)); }));
    EXPECT_TRUE(fails(ErrorCode::invalid_argument, "dst is 1048576x524288; accepted: up to 2^38 pixels", [&] {
        resize(deep, ImageView(image.data(), {1 << 20, 1 << 19}, 1 << 20, u8c1, memory()),
               Interpolation::nearest);
    }));
    EXPECT_NO_THROW(resize({}, {}, Interpolation::area));
}

}  // namespace
}  // namespace cuimg::test
