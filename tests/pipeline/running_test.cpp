// What a run takes and refuses, on both back ends.
#include "tests/pipeline/pipeline_check.hpp"
#include "tests/support/backend.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Running);

constexpr std::array fusions{Fusion::on, Fusion::off};

Image row(const Values& values, Memory memory, Format format = u8c1) {
    return Picture::row(format, values).in(memory);
}

TEST_P(Running, EachStepRoundsAndSaturates) {
    Image image = row({5, 7, 200}, memory());
    Pipeline(u8c1).multiply(0.5).multiply(4).subtract(100).add(100).run(image, image);
    EXPECT_EQ(values_of(image), (Values{100, 100, 255}));
    image = row({5, 7, 200}, memory());
    Pipeline(u8c1).multiply(0.5).multiply(2).run(image, image);
    EXPECT_EQ(values_of(image), (Values{4, 8, 200}));
}

TEST_P(Running, AConstantBorderComesAfterTheStepsBeforeIt) {
    const Image src = row({0, 0, 0}, memory());
    Image dst = row({1, 1, 1}, memory());
    Pipeline(u8c1).invert().erode({3, 1}, ConstantBorder{10}).add(1).run(src, dst);
    EXPECT_EQ(values_of(dst), (Values{11, 255, 11}));
}

// Its lanes take fewer pixels than a short chain's.
TEST_P(Running, ALongChainGivesTheBytesOfItsSteps) {
    std::mt19937 random(1);
    for (const Format format : {u8c1, u8c3, Format{Type::u16, 2}, Format{Type::f32, 4}}) {
        Pipeline pipeline(format);
        const Pipeline::Input where = pipeline.add_input(u8c1);
        const Picture src = Picture::random({777, 5}, format, random, Draw::colors);
        const Picture mask = Picture::random(src.size, u8c1, random);
        const Image selected = mask.in(Memory::host);
        Image expected = src.in(Memory::host);
        for (int i = 0; i < 9; ++i) {
            pipeline.invert().add(i).where(where);
            invert(expected, expected);
            add(expected, i, expected, Mask{selected});
        }
        EXPECT_TRUE(gives(pipeline, Route::all_in(memory()), {src, mask}, {Picture::read(expected)}, random))
            << to_string(format);
    }
}

TEST_P(Running, WithoutStepsCopies) {
    Image dst = row({0, 0}, memory());
    Pipeline(u8c1).run(row({1, 2}, memory()), dst);
    EXPECT_EQ(values_of(dst), (Values{1, 2}));
}

TEST_P(Running, AMaskedStepPassesItsInputOnEvenIntoAnotherOperand) {
    for (const Fusion fusion : fusions) {
        Pipeline pipeline(u8c1, fusion);
        const Pipeline::Input other = pipeline.add_input(u8c1);
        const Pipeline::Input mask = pipeline.add_input(u8c1);
        pipeline.add(other).where(mask);
        for (const int overwritten : {0, 1, 2}) {
            std::array images{row({1, 2, 3}, memory()), row({10, 20, 30}, memory()),
                              row({0, 1, 255}, memory())};
            pipeline.run({images[0], images[1], images[2]}, images.at(overwritten));
            EXPECT_EQ(values_of(images.at(overwritten)), (Values{1, 22, 33}));
        }
    }
}

TEST_P(Running, UpdatesASumInPlaceAfterAFilter) {
    for (const Fusion fusion : fusions) {
        Pipeline pipeline(u8c1, fusion);
        const Pipeline::Input sum = pipeline.add_input(f32c1);
        pipeline.dilate(3).accumulate_weighted(sum, 0.5);
        Image average = row({2, 4, 6, 8}, memory(), f32c1);
        pipeline.run({row({10, 0, 0, 0}, memory()), average}, average);
        EXPECT_EQ(values_of(average), (Values{6, 7, 3, 4}));
    }
}

TEST_P(Running, TakesAChainLongerThanAKernel) {
    Pipeline pipeline({Type::s32, 1});
    const Image one = row({1}, memory(), {Type::s32, 1});
    InputImages inputs = one;
    for (int i = 0; i < 50; ++i) pipeline.add(2);
    for (int i = 0; i < 10; ++i) {
        pipeline.add(pipeline.add_input(one.format()));
        inputs.views.push_back(one);
    }
    Image sum = row({0}, memory(), one.format());
    pipeline.run(inputs, sum);
    EXPECT_EQ(values_of(sum), Values{111});
}

TEST_P(Running, RefusesImagesThatDoNotFit) {
    Pipeline pipeline(u8c1);
    const Pipeline::Input early = pipeline.add_input(u8c1);
    pipeline.add(early).erode(3);
    Image a = row({1, 2}, memory());
    Image b = row({3, 4}, memory());
    Image dst = row({7, 7}, memory());
    Image wide = row({1, 2, 3}, memory());
    Image deep = row({1, 2}, memory(), s16c1);
    const auto refuses = [&](ErrorCode code, const char* text, const InputImages& inputs,
                             const OutputImages& outputs) {
        return fails(code, text, [&] { pipeline.run(inputs, outputs); });
    };
    EXPECT_TRUE(refuses(ErrorCode::invalid_argument, "inputs has 1 image; the pipeline has 2", a, dst));
    EXPECT_TRUE(refuses(ErrorCode::invalid_argument, "outputs has 0 images", {a, b}, {}));
    EXPECT_TRUE(refuses(ErrorCode::size_mismatch, "inputs[1] is 3x1", {a, wide}, dst));
    EXPECT_TRUE(refuses(ErrorCode::unsupported_format, "outputs[0] is s16c1; accepted: u8c1", {a, b}, deep));
    EXPECT_TRUE(refuses(ErrorCode::overlap, "outputs[0] overlaps inputs[0]", {dst, b}, dst));
    EXPECT_TRUE(refuses(ErrorCode::overlap, "outputs[0] overlaps inputs[1]", {a, dst}, dst));
    EXPECT_TRUE(fails(ErrorCode::invalid_argument, "streams is 65", [&] {
        pipeline.run_on_gpu({a, b}, dst, Strips{65});
    }));
    EXPECT_TRUE(fails(ErrorCode::invalid_argument, "rows is -1", [&] {
        pipeline.run_on_gpu({a, b}, dst, Strips{1, -1});
    }));
    EXPECT_EQ(values_of(dst), (Values{7, 7}));

    const Rect nothing{0, 0, 0, 1};
    EXPECT_NO_THROW(pipeline.run({a.roi(nothing), b.roi(nothing)}, dst.roi(nothing)));
}

TEST_P(Running, FusesAFilterOfFixedSizeOnAnyType) {
    for (const Type type : {Type::u8, Type::u16, Type::s16, Type::f32}) {
        Image dst = row({0, 0, 0}, memory(), s16c1);
        Pipeline({type, 1})
            .add(1)
            .laplacian(Neighbors::four)
            .into(Type::s16)
            .run(row({0, 10, 0}, memory(), {type, 1}), dst);
        EXPECT_EQ(values_of(dst), (Values{20, -20, 20}));
    }
}

// Tiles are 120 to 480 pixels wide here.
TEST_P(Running, FiltersAroundEveryEdgeOfATile) {
    std::mt19937 random(7);
    for (const Format format : {u8c1, u8c3, f32c3}) {
        for (const Window window : {Window{3}, Window{5}, Window{7, 4}}) {
            for (const Border border :
                 {Border::reflect101, Border::replicate, Border::reflect, Border::wrap, Border::constant}) {
                const std::vector<float> across{0.125F, 0.25F, -0.125F, 0.5F, 0.0625F, 0.03125F, 0.25F};
                const std::vector<float> horizontal(across.begin(), across.begin() + window.width);
                const std::vector<float> vertical(across.rbegin(), across.rbegin() + window.height);
                const Pipeline pipeline =
                    Pipeline(format).invert().separable_filter(horizontal, vertical, border);
                for (const int width : {1, 2, 3, 4, 479, 480, 481, 482, 483, 484, 496, 497, 961}) {
                    const Picture input =
                        Picture::random({width, 1 + width % 14}, format, random, Draw::colors);
                    Image inverted = input.in(Memory::host);
                    Image expected = input.in(Memory::host);
                    invert(inverted, inverted);
                    separable_filter(inverted, expected, horizontal, vertical, border);
                    ASSERT_TRUE(
                        gives(pipeline, Route::all_in(memory()), {input}, {Picture::read(expected)}, random))
                        << to_string(format) << ", window " << window.width << ", border "
                        << static_cast<int>(border);
                }
            }
        }
    }
}

}  // namespace
}  // namespace cuimg::test
