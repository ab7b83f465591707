// What all filters share: borders, tiles, and no overlap.
#include <numeric>

#include "tests/support/filter_check.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(FilterEdges);

// Whole weights that all differ, so that any sample from the wrong place shows. Bytes with 1, 3 or 4 channels
// and a side of 3 or 5 take the tuned engine, and the rest the general one.
OperationCheck telling_filter(Format input, Type output, int side, Border border) {
    std::vector<float> horizontal(side);
    std::iota(horizontal.begin(), horizontal.end(), 1.0F);
    std::vector<float> vertical(horizontal.rbegin(), horizontal.rend());
    if (output == Type::u8) {
        for (float& weight : vertical) weight /= side == 3 ? 32 : 256;
    }
    const Values weights =
        outer_product({horizontal.begin(), horizontal.end()}, {vertical.begin(), vertical.end()});
    return filter_check(
        input, output, border,
        [=](auto src, auto dst, auto options) { separable_filter(src, dst, horizontal, vertical, options); },
        [=](const Neighborhood& around) { return around.weighted(side, weights); });
}

TEST_P(FilterEdges, BordersOfImagesSmallerThanTheWindow) {
    for (const Border border : all_borders) {
        SCOPED_TRACE(static_cast<int>(border));
        for (const Size size : {Size{1, 1}, Size{1, 4}, Size{2, 1}, Size{2, 2}, Size{3, 5}, Size{16, 1}}) {
            for (const int side : {3, 5, 15}) {
                telling_filter(u8c3, Type::f32, side, border).run(backend(), Scenario{size});
            }
        }
    }
}

TEST_P(FilterEdges, RandomSizesAroundEveryTileEdge) {
    constexpr std::array sample_edges{16, 128, 256, 512, 768, 1024};
    constexpr std::array row_edges{4, 16, 32, 64, 96, 128};
    constexpr std::array outputs{Type::u8, Type::s16, Type::f32};
    std::mt19937 random(1);
    const auto any_of = [&](const auto& choices) { return choices.at(random() % choices.size()); };
    const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    for (int trial = 0; trial < 300; ++trial) {
        const Format input{Type::u8, 1 + below(4)};
        const Border border = any_of(all_borders);
        const int side = any_of(std::array{3, 3, 5, 5, 7});
        const Size size{std::max(1, any_of(sample_edges) / input.channels + below(9) - 4),
                        any_of(row_edges) + below(5) - 2};
        const Placement aligned{0, -size.width * input.channels & 15};
        const auto placement = [&] { return below(3) == 0 ? Placement{below(17), below(17)} : aligned; };
        SCOPED_TRACE(testing::Message() << "side " << side << ", border " << static_cast<int>(border));
        telling_filter(input, any_of(outputs), side, border)
            .run(backend(), Scenario{size, placement(), placement()});
    }
}

TEST_P(FilterEdges, VeryTallAndVeryWideImages) {
    for (const Type type : {Type::u8, Type::s16}) {
        const OperationCheck check = telling_filter({type, 1}, Type::f32, 3, Border::wrap);
        check.run(backend(), Scenario{{1, 2200000}});
        check.run(backend(), Scenario{{1100000, 2}});
    }
}

TEST_P(FilterEdges, AConstantBorderIsZeroOrSaturated) {
    const Image src = Picture::row(u8c1, {10}).in(memory());
    Image dst({1, 1}, u8c1, memory());
    erode(src, dst, 3, Border::constant);
    EXPECT_EQ(values_of(dst), Values{0});
    dilate(src, dst, 7, ConstantBorder{1e9});
    EXPECT_EQ(values_of(dst), Values{255});
    EXPECT_TRUE(fails(ErrorCode::invalid_argument, "border_value has 2 values", [&] {
        erode(src, dst, 3, ConstantBorder{{1, 2}});
    }));
}

TEST_P(FilterEdges, NoFilterWorksInPlace) {
    const std::array<void (*)(ConstImageView, ImageView), 9> filters{
        [](auto src, auto dst) { sobel(src, dst, Axis::x); },
        [](auto src, auto dst) { sobel_magnitude(src, dst, Norm::l1); },
        [](auto src, auto dst) { laplacian(src, dst, Neighbors::four); },
        [](auto src, auto dst) { gaussian_blur(src, dst, 3); },
        [](auto src, auto dst) { box_blur(src, dst, 1); },
        [](auto src, auto dst) { separable_filter(src, dst, {1}, {1}); },
        [](auto src, auto dst) { filter(src, dst, 1, {2}); },
        [](auto src, auto dst) { erode(src, dst, 3); },
        [](auto src, auto dst) { dilate(src, dst, 9); }};
    const Picture picture = Picture::of({4, 5}, u8c1, {1, 50, 200});
    Image image = picture.in(memory());
    for (const auto call : filters) {
        EXPECT_TRUE(fails(ErrorCode::overlap, "dst overlaps src", [&] { call(image, image); }));
        EXPECT_TRUE(fails(ErrorCode::overlap, "dst overlaps src", [&] {
            call(image.roi({0, 0, 4, 4}), image.roi({0, 1, 4, 4}));
        }));
    }
    EXPECT_TRUE(same(Picture::read(image), picture));
}

}  // namespace
}  // namespace cuimg::test
