// keep(), from() and add_output().
#include "tests/pipeline/pipeline_check.hpp"
#include "tests/support/backend.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Branches);

Image bytes_in(Memory memory, const Values& values) {
    return Picture::row(u8c1, values).in(memory);
}

// The second wraps, so a fused kernel computes the opposite edge of the image that both filters read.
TEST_P(Branches, TwoFiltersOfOneImageEachHaveTheirOwnBorder) {
    std::mt19937 random(1);
    for (const auto& [first, second] :
         {std::pair(Border::reflect101, Border::constant), std::pair(Border::wrap, Border::replicate),
          std::pair(Border::reflect, Border::wrap), std::pair(Border::wrap, Border::wrap)}) {
        Pipeline p(u8c3);
        const auto gray = p.to_gray(rgb).keep();
        const auto wide = p.gaussian_blur(7, first).keep();
        p.from(gray).gaussian_blur(3, second).absdiff(wide).add_output(gray).add_output(wide);

        for (const Size size : sizes_around_tiles(random, 8)) {
            const Picture input = Picture::random(size, u8c3, random);
            std::array images{Image(size, u8c1, Memory::host), Image(size, u8c1, Memory::host),
                              Image(size, u8c1, Memory::host)};
            to_gray(input.in(Memory::host), images[1], rgb);
            gaussian_blur(images[1], images[2], 7, first);
            gaussian_blur(images[1], images[0], 3, second);
            absdiff(images[0], images[2], images[0]);
            ASSERT_TRUE(gives(p, Route::all_in(memory()), {input},
                              {Picture::read(images[0]), Picture::read(images[1]), Picture::read(images[2])},
                              random));
        }
    }
}

// The source's tile is free after the first pass, so a later filter's input may take its place.
TEST_P(Branches, AnOpeningCopiesTheAlphaOfItsSource) {
    std::mt19937 random(1);
    const Pipeline p = Pipeline(u8c4).open(3, Alpha::copy).erode(3, Alpha::copy);
    for (const Size size : sizes_around_tiles(random, 4)) {
        const Picture input = Picture::random(size, u8c4, random);
        Image opened(size, u8c4, Memory::host);
        Image eroded(size, u8c4, Memory::host);
        open(input.in(Memory::host), opened, 3, Alpha::copy);
        erode(opened, eroded, 3, Alpha::copy);
        ASSERT_TRUE(gives(p, Route::all_in(memory()), {input}, {Picture::read(eroded)}, random));
    }
}

TEST_P(Branches, AKeptImageIsAMask) {
    Pipeline p(u8c1);
    const auto bright = p.threshold(100, 255, ThresholdMode::binary).keep();
    p.from(p.source()).subtract(100).where(bright);
    Image image = bytes_in(memory(), {50, 100, 150});
    p.run(image, image);
    EXPECT_EQ(values_of(image), (Values{50, 100, 50}));
}

TEST_P(Branches, AnOutputMayBeAnInputOrComeTwice) {
    Pipeline p(u8c1);
    const auto inverted = p.invert().keep();
    p.add_output(inverted).add_output(p.source());
    std::mt19937 random(1);
    const Picture input = Picture::row(u8c1, {1, 2});
    const Picture result = Picture::row(u8c1, {254, 253});
    EXPECT_TRUE(gives(p, Route::all_in(memory()), {input}, {result, result, input}, random));
}

TEST_P(Branches, AddedOutputsFollowThoseOfTheLastStep) {
    Pipeline p(u8c2);
    const auto doubled = p.multiply(2).keep();
    p.add_output(doubled).add(1).split();
    std::mt19937 random(1);
    EXPECT_TRUE(gives(p, Route::all_in(memory()), {Picture::row(u8c2, {1, 2})},
                      {Picture::row(u8c1, {3}), Picture::row(u8c1, {5}), Picture::row(u8c2, {2, 4})},
                      random));
}

TEST_P(Branches, AnInputIsOverwrittenOnlyAfterItsLastUse) {
    for (const Fusion fusion : {Fusion::on, Fusion::off}) {
        Pipeline p(u8c1, fusion);
        const auto early = p.add(1).keep();
        p.from(p.source()).add(2).add_output(early);
        Image image = bytes_in(memory(), {10, 20});
        Image other = bytes_in(memory(), {0, 0});
        EXPECT_TRUE(fails(ErrorCode::overlap, "outputs[1] overlaps outputs[0]", [&] {
            p.run(image, {other, other});
        }));
        p.run(image, {image, other});
        EXPECT_EQ(values_of(image), (Values{12, 22}));
        EXPECT_EQ(values_of(other), (Values{11, 21}));
        p.run(image, {other, image});
        EXPECT_EQ(values_of(other), (Values{14, 24}));
        EXPECT_EQ(values_of(image), (Values{13, 23}));
    }
}

TEST_P(Branches, ADroppedFilterDoesNotForbidWorkingInPlace) {
    Pipeline p(u8c1);
    p.erode(3).from(p.source()).add(1);
    Image image = bytes_in(memory(), {5, 9});
    p.run(image, image);
    EXPECT_EQ(values_of(image), (Values{6, 10}));
}

TEST(Keeping, AKeptImageBelongsToItsPipelineAndToLaterCopies) {
    Pipeline p(u8c1);
    Pipeline earlier_copy = p;
    const auto kept = p.invert().keep();
    Pipeline later_copy = p;
    EXPECT_NO_THROW(later_copy.add(kept));
    const auto of_the_copy = later_copy.keep();
    p.abs().keep();

    Pipeline twin(u8c1);
    twin.invert().keep();
    constexpr const char* foreign = "a kept image is another pipeline's";
    EXPECT_TRUE(fails(invalid, foreign, [&] { twin.add(kept); }));
    EXPECT_TRUE(fails(invalid, foreign, [&] { twin.from(kept); }));
    EXPECT_TRUE(fails(invalid, foreign, [&] { twin.add_output(kept); }));
    EXPECT_TRUE(fails(invalid, foreign, [&] { twin.compute(Type::u8, {kept[0]}); }));
    EXPECT_TRUE(fails(invalid, foreign, [&] { twin.abs().where(kept); }));
    EXPECT_TRUE(fails(invalid, foreign, [&] { earlier_copy.add(kept); }));
    EXPECT_TRUE(fails(invalid, foreign, [&] { p.add(of_the_copy); }));
    // An input is only a position.
    EXPECT_NO_THROW(twin.add(p.source()));
}

TEST(Keeping, RefusesWhatHasNoMeaning) {
    Pipeline p(u8c1);
    const auto kept = p.sobel(Axis::x).keep();
    EXPECT_TRUE(fails(invalid, "must come before keep()", [&] { p.into(Type::s16); }));
    EXPECT_TRUE(fails(invalid, "must come before from()", [&] { p.invert().from(kept).where(kept); }));
    EXPECT_TRUE(
        fails(invalid, "nothing can be kept after sobel, which gives 2 images", [&] { p.sobel().keep(); }));
    for (int outputs = 2; outputs < max_outputs; ++outputs) p.add_output(kept);
    EXPECT_TRUE(fails(invalid, "it would make 17 outputs", [&] { p.add_output(kept); }));
    p.from(kept).add_output(kept);
    EXPECT_TRUE(fails(invalid, "sobel: it would make 17 outputs", [&] { p.sobel(); }));
}

TEST(Keeping, ExplainShowsTheGraph) {
    Pipeline p(u8c3, Fusion::off);
    const auto gray = p.to_gray(rgb).keep();
    const auto wide = p.gaussian_blur(7).keep();
    p.erode(3).from(gray).absdiff(wide).where(gray).add_output(gray);
    EXPECT_EQ(p.explain({9, 0}),
              "u8c3 to u8c1 and u8c1, step by step:\n"
              "  1. to_gray -> u8c1\n"
              "  2. gaussian_blur -> u8c1\n"
              "  3. absdiff -> u8c1 (after a copy of what it passes on)\n"
              "The graph:\n"
              "  outputs[1] = to_gray(inputs[0])\n"
              "  image2 = gaussian_blur(outputs[1])\n"
              "  outputs[0] = absdiff(outputs[1], image2) where outputs[1], else outputs[1]\n"
              "Dropped: 1 step that no output needs.\n"
              "Fusion is off: the pipeline was made with Fusion::off.\n");
}

}  // namespace
}  // namespace cuimg::test
