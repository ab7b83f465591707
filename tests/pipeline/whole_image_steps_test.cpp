// The steps that need all of their image, between steps that do not.
#include "tests/support/masks.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(WholeImageSteps);

struct StepAndCall {
    std::function<void(Pipeline&)> add;
    MovePixels call;
    std::function<Size(Size)> size = [](Size source) { return source; };
};

std::vector<StepAndCall> whole_image_steps() {
    static constexpr Connectivity four = Connectivity::four;
    const auto column = [](Size source) { return Size{1, source.height}; };
    const auto row = [](Size source) { return Size{source.width, 1}; };
    const auto from_derivatives = [](Pipeline& p) {
        const auto gray = p.keep();
        const auto dy = p.sobel(Axis::y, Border::replicate).into(Type::s16).keep();
        p.from(gray).sobel(Axis::x, Border::replicate).into(Type::s16).canny(dy, {50, 400});
    };
    const auto widely = [](Pipeline& p) {
        p.convert(Type::u16, 257, 0).otsu_threshold(0, ThresholdMode::truncate);
    };
    const auto truncating = [](ConstImageView src, ImageView dst) {
        convert(src, dst, 257, 0);
        threshold(dst, dst, otsu_threshold(dst), 0, ThresholdMode::truncate);
    };
    return {
        {[](Pipeline& p) {
             p.canny({50, 400}, Norm::l2);
         },
         [](auto a, auto b) {
             canny(a, b, {50, 400}, Norm::l2);
         }},
        {from_derivatives,
         [](auto a, auto b) {
             canny(a, b, {50, 400});
         }},
        {[](Pipeline& p) { p.label_components(four); }, [](auto a, auto b) { label_components(a, b, four); }},
        {[](Pipeline& p) { p.keep_components({9}); }, [](auto a, auto b) { keep_components(a, b, {9}); }},
        {[](Pipeline& p) { p.fill_holes(four); }, [](auto a, auto b) { fill_holes(a, b, four); }},
        {[](Pipeline& p) { p.equalize(); }, [](auto a, auto b) { equalize(a, b); }},
        {[](Pipeline& p) {
             p.clahe({3, {4, 5}});
         },
         [](auto a, auto b) {
             clahe(a, b, {3, {4, 5}});
         }},
        {widely, truncating},
        {[](Pipeline& p) { p.row_sums(); }, [](auto a, auto b) { row_sums(a, b); }, column},
        {[](Pipeline& p) { p.row_means(); }, [](auto a, auto b) { row_means(a, b); }, column},
        {[](Pipeline& p) { p.column_sums(); }, [](auto a, auto b) { column_sums(a, b); }, row},
        {[](Pipeline& p) { p.column_means(); }, [](auto a, auto b) { column_means(a, b); }, row},
    };
}

TEST_P(WholeImageSteps, GiveTheCallsBytesOnAnyImagesAndInStrips) {
    std::mt19937 random(1);
    const Picture input = Picture::random({300, 700}, u8c1, random);
    Image before(input.size, u8c1, Memory::host);
    gaussian_blur(input.in(Memory::host), before, 3);
    subtract(before, 130, before);
    multiply(before, 4, before);
    for (const StepAndCall& step : whole_image_steps()) {
        Pipeline pipeline = Pipeline(u8c1).gaussian_blur(3).subtract(130).multiply(4);
        step.add(pipeline);
        pipeline.add(1);
        SCOPED_TRACE(pipeline.explain());
        Image expected(step.size(input.size), pipeline.output_format(), Memory::host);
        step.call(before, expected);
        add(expected, 1, expected);

        Image result(expected.size(), expected.format(), memory());
        pipeline.run(input.in(memory()), result);
        EXPECT_TRUE(same(Picture::read(result), Picture::read(expected)));
        if (backend() == Backend::cpu) continue;
        Image on_host(expected.size(), expected.format(), Memory::host);
        pipeline.run_on_gpu(input.in(Memory::host), on_host, Strips{2, 100});
        EXPECT_TRUE(same(Picture::read(on_host), Picture::read(expected)));
    }
}

TEST(ProjectionSteps, GiveIntegersOnlyForSumsOfIntegers) {
    EXPECT_EQ(Pipeline(u8c3).row_sums().output_format(), (Format{Type::s32, 3}));
    EXPECT_EQ(Pipeline(f32c1).column_sums().output_format(), f32c1);
    EXPECT_EQ(Pipeline(u8c1).column_means().output_format(), f32c1);
    EXPECT_EQ(Pipeline(u8c1).column_sums().into(Type::f32).output_format(), f32c1);
}

}  // namespace
}  // namespace cuimg::test
