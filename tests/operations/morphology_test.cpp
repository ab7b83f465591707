#include <algorithm>

#include "tests/support/filter_check.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Morphology);

TEST_P(Morphology, TakesTheExtremeOfTheWindow) {
    for (const Window window :
         {Window(1), Window(3), Window(5), Window(7), Window(2, 4), Window(31, 2), Window(1, 31)}) {
        SCOPED_TRACE(testing::Message() << "window " << window.width << "x" << window.height);
        const auto extremes = [&](const Neighborhood& around) {
            Values samples = around.samples(window);
            const auto [least, greatest] = std::minmax_element(samples.begin(), samples.end());
            return std::pair(*least, *greatest);
        };
        for_each_filter_format([&](Format input, Type output, Border border) {
            if (output != input.type) return;
            run_filter(filter_check(
                           input, output, border,
                           [&](auto src, auto dst, auto options) { erode(src, dst, window, options); },
                           [&](auto& around) { return extremes(around).first; }),
                       backend());
            run_filter(filter_check(
                           input, output, border,
                           [&](auto src, auto dst, auto options) { dilate(src, dst, window, options); },
                           [&](auto& around) { return extremes(around).second; }),
                       backend());
        });
    }
}

TEST_P(Morphology, GrowsASpotToTheWindow) {
    Picture spot = Picture::of({70, 70}, {Type::f32, 4}, {0});
    spot.at(35, 35, 3) = 1;
    Image grown(spot.size, spot.format, memory());
    dilate(spot.in(memory()), grown, 31);
    const Values values = values_of(grown);
    EXPECT_EQ(std::count(values.begin(), values.end(), 1), 31 * 31);
    EXPECT_TRUE(
        same(Picture::read(grown.roi({20, 20, 31, 31})), Picture::of({31, 31}, spot.format, {0, 0, 0, 1})));
}

TEST_P(Morphology, IgnoresWhatIsPastTheEdge) {
    const Picture diagonal = Picture::of({3, 3}, u8c1, {1, 0, 0, 0, 1, 0, 0, 0, 1});
    const Image shape = diagonal.in(Memory::host);
    for (const Type type : filter_types) {
        const Picture corner = Picture::of({3, 3}, {type, 1}, {0, 0, 0, 0, 9, 0, 0, 0, 9});
        Image dst(corner.size, corner.format, memory());
        open(corner.in(memory()), dst, StructuringElement::from_mask(shape));
        EXPECT_EQ(values_of(dst), corner.values);

        Image row({4, 1}, corner.format, memory());
        dilate(Picture::row(corner.format, {0, 255, 0, 0}).in(memory()), row, {2, 1});
        EXPECT_EQ(values_of(row), (Values{0, 255, 255, 0}));
        Pipeline(corner.format)
            .erode({2, 1})
            .run(Picture::row(corner.format, {9, 0, 9, 9}).in(memory()), row);
        EXPECT_EQ(values_of(row), (Values{9, 0, 0, 9}));
    }
}

TEST_P(Morphology, RefusesBadWindows) {
    const Image src({2, 2}, u8c1, memory());
    Image dst({2, 2}, u8c1, memory());
    Image deep({1, 1}, {Type::s32, 1}, memory());
    EXPECT_TRUE(fails(ErrorCode::unsupported_format,
                      "dilate: src is s32c1; accepted: u8, u16, s16, f32, with any number of channels",
                      [&] { dilate(deep, deep, 3); }));
    EXPECT_TRUE(fails(ErrorCode::invalid_argument, "erode: the window is 0x0; accepted: sides from 1 to 255",
                      [&] { erode(src, dst, 0); }));
    EXPECT_TRUE(fails(ErrorCode::invalid_argument, "dilate: the window is 256x1", [&] {
        dilate(src, dst, {256, 1});
    }));
}

}  // namespace
}  // namespace cuimg::test
