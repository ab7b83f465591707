// A run whose temporaries are in the caller's Scratch. tests/process/guest_test.cpp captures one.
#include "tests/support/backend.hpp"
#include "tests/support/picture.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(WithScratch);

Pipeline widening_chain() {
    return Pipeline(u8c1, Fusion::off)
        .gaussian_blur(3)
        .convert(Type::f32)
        .box_blur(5)
        .convert(Type::u8)
        .invert();
}

TEST_P(WithScratch, ARunGivesTheSameBytesAndGrowsItOnlyWhenItMust) {
    std::mt19937 random(1);
    const Pipeline pipeline = widening_chain();
    Scratch scratch(memory());
    std::vector<std::size_t> bytes{scratch.bytes()};
    for (const Size size : {Size{33, 20}, Size{301, 77}, Size{5, 5}}) {
        const Image src = Picture::random(size, u8c1, random).in(memory());
        Image with(size, u8c1, memory());
        Image without(size, u8c1, memory());
        pipeline.run(src, with, scratch);
        pipeline.run(src, without);
        EXPECT_EQ(values_of(with), values_of(without));
        bytes.push_back(scratch.bytes());
    }
    EXPECT_EQ(bytes[0], 0U);
    EXPECT_EQ(bytes[2] > bytes[1], memory() == Memory::device);
    EXPECT_EQ(bytes[3], bytes[2]);
}

// The masked step's output is also its second input, so it works in a spare image.
TEST_P(WithScratch, AMaskedStepMayWriteOverAnInput) {
    Pipeline pipeline(u8c1, Fusion::off);
    const Pipeline::Input other = pipeline.add_input(u8c1);
    pipeline.add(1).add(other).where(pipeline.add_input(u8c1));
    const Image src = Picture::row(u8c1, {1, 2}).in(memory());
    const Image mask = Picture::row(u8c1, {255, 0}).in(memory());
    Image image = Picture::row(u8c1, {10, 20}).in(memory());
    Scratch scratch(memory());
    pipeline.run({src, image, mask}, image, scratch);
    EXPECT_EQ(values_of(image), (Values{12, 3}));
}

TEST_P(WithScratch, OneForTheOtherProcessorIsRefused) {
    const Image src = Picture::row(u8c1, {1}).in(memory());
    Image dst = Picture::row(u8c1, {7}).in(memory());
    Scratch scratch(memory() == Memory::device ? Memory::host : Memory::device);
    EXPECT_TRUE(fails(ErrorCode::memory_mismatch, "Pipeline::run: scratch is for ",
                      [&] { widening_chain().run(src, dst, scratch); }));
    EXPECT_EQ(values_of(dst), Values{7});
}

}  // namespace
}  // namespace cuimg::test
