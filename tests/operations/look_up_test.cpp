#include <algorithm>
#include <array>

#include "tests/support/operation_check.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(LookUp);

TEST_P(LookUp, TakesEachEntry) {
    std::vector<std::uint8_t> table(256);
    std::generate(table.begin(), table.end(), std::mt19937(1));
    for (int channels = 1; channels <= max_channels; ++channels) {
        const Format format{Type::u8, channels};
        OperationCheck{
            {format},
            format,
            [&](const Operands& images) { look_up(images.in[0], images.out[0], table, images.options); },
            from_sample([&](double x, int /*channel*/) { return table[static_cast<int>(x)]; })}
            .run(backend());
    }
}

TEST_P(LookUp, WithATableForEachChannel) {
    std::vector<std::vector<std::uint8_t>> tables(1, std::vector<std::uint8_t>(256, 7));
    for (int channels = 2; channels <= max_channels; ++channels) {
        std::vector<std::uint8_t>& table = tables.emplace_back(256);
        std::generate(table.begin(), table.end(), std::mt19937(channels));
        const Format format{Type::u8, channels};
        OperationCheck{
            {format},
            format,
            [&](const Operands& o) { look_up(o.in[0], o.out[0], ChannelTables(tables), o.options); },
            from_sample(
                [&](double x, int channel) { return tables[channel % channels][static_cast<int>(x)]; })}
            .run(backend());
    }
}

TEST_P(LookUp, InAPalette) {
    const Palette palette({9, {255, 128, 0}});
    const Image labels = Picture::row(u8c1, {1, 0, 2}).in(memory());
    Image colors(labels.size(), u8c3, memory());
    look_up(labels, colors, palette);
    EXPECT_EQ(values_of(colors), (Values{255, 128, 0, 9, 9, 9, 0, 0, 0}));
    Pipeline(u8c1).subtract(1).look_up(palette).run(labels, colors);
    EXPECT_EQ(values_of(colors), (Values{9, 9, 9, 9, 9, 9, 255, 128, 0}));

    Image with_alpha(labels.size(), u8c4, memory());
    EXPECT_TRUE(fails(invalid, "dst has 4 channels", [&] { look_up(labels, with_alpha, palette); }));
    EXPECT_TRUE(fails(ErrorCode::unsupported_format, "with a palette: u8c1",
                      [&] { look_up(colors, colors, palette); }));
    EXPECT_TRUE(fails(invalid, "a colour has 2 values", [&] {
        look_up(labels, colors, Palette({{1, 2}, {1, 2, 3}}));
    }));
}

// Up to 31 colours, the GPU keeps one in each lane of a warp.
TEST_P(LookUp, InPalettesShortAndLong) {
    for (const int count : {1, 31, 32, 256}) {
        for (int channels = 2; channels <= max_channels; ++channels) {
            const auto color_of = [](int value) {
                return PixelValues{255.0 - value, 1.0 * value, 1.0 * (value ^ 0x55), 1.0 * (value * 7 % 256)};
            };
            std::vector<Scalar> colors;
            for (int value = 0; value < count; ++value) {
                const auto [a, b, c, d] = color_of(value);
                colors.push_back(std::array{Scalar(a, b), Scalar(a, b, c), Scalar(a, b, c, d)}[channels - 2]);
            }
            OperationCheck{{u8c1},
                           {Type::u8, channels},
                           [&](const Operands& o) { look_up(o.in[0], o.out[0], Palette(colors), o.options); },
                           from_pixel([&](const PixelValues& pixel) {
                               return pixel[0] < count ? color_of(static_cast<int>(pixel[0])) : PixelValues{};
                           })}
                .run(backend());
        }
    }
}

TEST_P(LookUp, SixteenBitsInATableImage) {
    std::mt19937 random(1);
    for (const auto& [type, entries] :
         {std::pair(Type::u8, 65536), std::pair(Type::u16, 65536), std::pair(Type::f32, 4096)}) {
        const Picture table = Picture::random({entries, 1}, {type, 1}, random, Draw::colors);
        const std::array<Image, 2> copies{table.in(Memory::host), table.in(memory())};
        OperationCheck{
            {{Type::u16, 3}},
            {type, 3},
            [&](const Operands& o) {
                look_up(o.in[0], o.out[0], TableImage(copies[o.in[0].memory() == Memory::device ? 1 : 0]),
                        o.options);
            },
            from_sample([&](double x, int /*channel*/) {
                return table.values[std::min(static_cast<std::size_t>(x), table.values.size() - 1)];
            })}
            .run(backend());
    }
    Image image({5, 1}, u16c1, memory());
    const Image square({2, 2}, u16c1, memory());
    EXPECT_TRUE(
        fails(ErrorCode::overlap, "dst overlaps table", [&] { look_up(image, image, TableImage(image)); }));
    EXPECT_TRUE(
        fails(ErrorCode::size_mismatch, "table is 2x2", [&] { look_up(image, image, TableImage(square)); }));
}

TEST_P(LookUp, RefusesAShortTable) {
    Image image({1, 1}, u8c1, memory());
    EXPECT_TRUE(fails(ErrorCode::invalid_argument, "table has 2 entries", [&] {
        look_up(image, image, {1, 2});
    }));
}

}  // namespace
}  // namespace cuimg::test
