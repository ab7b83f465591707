// Formats, and what a pipeline refuses.
#include "tests/support/backend.hpp"
#include "tests/support/picture.hpp"

namespace cuimg::test {
namespace {

constexpr ErrorCode unsupported = ErrorCode::unsupported_format;

std::string output_of(const Pipeline& pipeline) {
    return to_string(pipeline.output_format());
}

TEST(Building, WorksOutTheOutputsFormat) {
    EXPECT_EQ(output_of(Pipeline(u8c3)), "u8c3");
    EXPECT_EQ(output_of(Pipeline(u8c4).to_gray(rgb).sobel_magnitude(Norm::l1)), "u8c1");
    EXPECT_EQ(output_of(Pipeline(u8c3).sobel(Axis::x).into(Type::s16).abs()), "s16c3");
    EXPECT_EQ(output_of(Pipeline(u8c4).to_hsv(rgb, HueRange::half)), "u8c4");
    EXPECT_EQ(output_of(Pipeline(u8c4).to_hsv(rgb, HueRange::half).into(u8c3)), "u8c3");
    EXPECT_EQ(output_of(Pipeline(u8c3).to_hsv(rgb, HueRange::degrees)), "u16c3");
    EXPECT_EQ(output_of(Pipeline({Type::s16, 3}).from_hsv(rgb, HueRange::degrees)), "u8c3");
    EXPECT_EQ(output_of(Pipeline(f32c3).in_range(0, 1)), "u8c1");
    EXPECT_EQ(output_of(Pipeline(f32c3).compare(0.5, Comparison::less)), "u8c3");
    EXPECT_EQ(output_of(Pipeline(f32c3).map_channels({0, 1})), "f32c2");
    EXPECT_EQ(output_of(Pipeline(f32c3).split()), "f32c1");
    EXPECT_EQ(output_of(Pipeline(u8c3).sobel()), "s16c3");
    EXPECT_EQ(output_of(Pipeline(u8c3).sobel_direction().convert(Type::f16)), "f16c3");
}

TEST(Building, GivesASignedDerivativeATypeThatHoldsIt) {
    EXPECT_EQ(output_of(Pipeline(u8c1).sobel(Axis::x, Aperture::five)), "s16c1");
    EXPECT_EQ(output_of(Pipeline(u8c1).sobel(Axis::x, Aperture::seven)), "f32c1");
    EXPECT_EQ(output_of(Pipeline(u8c1).sobel(Multiplier{-33})), "f32c1");
    EXPECT_EQ(output_of(Pipeline(s16c1).laplacian(Neighbors::four)), "f32c1");
    EXPECT_EQ(output_of(Pipeline(u8c3).laplacian(Neighbors::eight)), "s16c3");
    EXPECT_EQ(output_of(Pipeline(u8c1).separable_filter({-0.3F, 0.1F, 0.2F}, {1, 1})), "s16c1");
    EXPECT_EQ(output_of(Pipeline(u16c1).filter({2, 1}, {-1, 1})), "f32c1");
    EXPECT_EQ(output_of(Pipeline(u8c1).filter({3, 1}, {0.334F, -0.667F, 0.334F})), "s16c1");
    EXPECT_EQ(output_of(Pipeline(u8c1).filter({2, 1}, {-1, -1})), "s16c1");
    EXPECT_EQ(output_of(Pipeline(u8c1).filter({3, 1}, {-50, 101, -50})), "u8c1");
    EXPECT_EQ(output_of(Pipeline(u8c1).filter({3, 1}, {-1, 3, -1})), "u8c1");
    EXPECT_EQ(output_of(Pipeline(u8c1).sobel(Axis::x).into(Type::u8)), "u8c1");
    EXPECT_EQ(output_of(Pipeline(u8c4).sobel(Axis::x, Alpha::copy)), "u8c4");
}

TEST(Building, RefusesAStepThatDoesNotFitByItsName) {
    Pipeline gray = Pipeline(u8c3).to_gray(rgb);
    const Pipeline::Input mask = gray.add_input(u8c1);
    const Image image({1, 1}, u8c1, Memory::host);
    EXPECT_TRUE(
        fails(unsupported, "to_hsv: src is u8c1; accepted: u8c3", [&] { gray.to_hsv(rgb, HueRange::half); }));
    EXPECT_TRUE(fails(unsupported, "add: b is u8c3", [&] { gray.add(gray.source()); }));
    EXPECT_TRUE(fails(unsupported, "to_gray: dst is f32c1", [&] { gray.into(Type::f32); }));
    EXPECT_TRUE(fails(unsupported, "to_gray: it turns u8c3 into u8c1", [&] { gray.where(mask); }));
    EXPECT_TRUE(fails(invalid, "add: constant has 3 values", [&] { gray.add({1, 2, 3}); }));
    EXPECT_TRUE(fails(invalid, "erode: the window is 256x256", [&] { gray.erode(256); }));
    EXPECT_TRUE(
        fails(invalid, "invert: the options have a Mask", [&] { gray.invert(WriteOptions{Mask{image}}); }));
    EXPECT_TRUE(fails(invalid, "merge: other_planes has 4", [&] { gray.merge({mask, mask, mask, mask}); }));
    EXPECT_TRUE(fails(invalid, "map_channels: map has 0 entries", [&] { gray.map_channels({}); }));
    EXPECT_EQ(gray.explain({9, 0}).find("2."), std::string::npos);

    EXPECT_TRUE(fails(unsupported, "invert: mask is u8c3", [&] { gray.invert().where(gray.source()); }));
    EXPECT_TRUE(fails(invalid, "invert: it has a mask already", [&] { gray.where(mask).where(mask); }));
    EXPECT_TRUE(fails(invalid, "add: an input is another pipeline's", [&] { Pipeline(u8c1).add(mask); }));
    EXPECT_TRUE(fails(invalid, "abs: no step can follow split", [&] { Pipeline(u8c3).split().abs(); }));
    EXPECT_TRUE(fails(invalid, "there is none", [&] { Pipeline(u8c3).into(Type::u8); }));
    EXPECT_TRUE(fails(unsupported, "5 channels", [] { return Pipeline({Type::u8, 5}); }));
}

TEST(Building, ACopyGoesItsOwnWay) {
    const Pipeline color(u8c3);
    Pipeline gray = color;
    gray.to_gray(rgb);
    EXPECT_EQ(output_of(color), "u8c3");
    EXPECT_EQ(output_of(gray), "u8c1");
}

}  // namespace
}  // namespace cuimg::test
