// Which steps share a kernel, as explain() tells it. This compiles them, which needs no GPU.
#include <regex>

#include "tests/support/backend.hpp"
#include "tests/support/samples.hpp"

namespace cuimg::test {
namespace {

using Kernels = std::vector<std::string>;

constexpr ComputeCapability hopper{9, 0};

// The names of each kernel's steps, with a star if it is fused.
Kernels kernels_of(const Pipeline& pipeline) {
    const std::string text = pipeline.explain(hopper);
    EXPECT_EQ(text.find("Fusion is off"), std::string::npos) << text;
    const std::regex line(R"(\d+\. ([\w +]+) -> [\w ]+(\(fused)?)");
    Kernels kernels;
    for (std::sregex_iterator match(text.begin(), text.end(), line); match != std::sregex_iterator();
         ++match) {
        kernels.push_back(match->str(1) + ((*match)[2].matched ? " *" : ""));
    }
    return kernels;
}

TEST(Planner, FusesPointwiseStepsAndASmallFilter) {
    EXPECT_EQ(kernels_of(Pipeline(u8c3).to_hsv(rgb, HueRange::half).in_range(0, 9).invert()),
              Kernels{"to_hsv + in_range + invert *"});
    EXPECT_EQ(kernels_of(Pipeline(u8c3).to_gray(rgb).sobel_magnitude(Norm::l1).invert()),
              Kernels{"to_gray + sobel_magnitude + invert *"});
    EXPECT_EQ(kernels_of(Pipeline(f32c1).abs().gaussian_blur(7).sqrt()),
              Kernels{"abs + gaussian_blur + sqrt *"});
}

TEST(Planner, CompilesNothingForALoneStepUnlessItIsMasked) {
    Pipeline pipeline = Pipeline(u8c1).invert();
    EXPECT_EQ(kernels_of(pipeline), Kernels{"invert"});
    const Pipeline::Input mask = pipeline.add_input(u8c1);
    EXPECT_EQ(kernels_of(pipeline.where(mask)), Kernels{"invert *"});
}

TEST(Planner, LeavesALargeFilterAlone) {
    EXPECT_EQ(kernels_of(Pipeline(u8c1).invert().abs().box_blur(9).invert()),
              (Kernels{"invert + abs *", "box_blur", "invert"}));
}

TEST(Planner, FusesSeveralFilters) {
    Pipeline edges = Pipeline(u8c3).to_gray(rgb).gaussian_blur(5).sobel_magnitude(Norm::l1);
    EXPECT_EQ(kernels_of(edges.threshold(100, 255, ThresholdMode::binary)),
              Kernels{"to_gray + gaussian_blur + sobel_magnitude + threshold *"});
    EXPECT_EQ(kernels_of(Pipeline(f32c1).erode(3).dilate(3).dilate(3).erode(3).erode(3).dilate(3)),
              Kernels{"erode + dilate + dilate + erode + erode + dilate *"});
}

TEST(Planner, CutsAChainWhoseHaloWouldCostMoreThanATripThroughMemory) {
    Pipeline pipeline(u8c1);
    for (int i = 0; i < 4; ++i) pipeline.gaussian_blur(7);
    EXPECT_EQ(kernels_of(pipeline), Kernels(4, "gaussian_blur"));
}

// Its halo is small enough for one kernel, but that would take too long to compile.
TEST(Planner, CutsAChainOfLongFiltersButNotOneOfShortFilters) {
    const auto opened_and_closed = [](const StructuringElement& element) {
        return kernels_of(Pipeline(u8c1).open(element).close(element));
    };
    EXPECT_EQ(opened_and_closed(StructuringElement::cross(3)).size(), 2U);
    EXPECT_EQ(opened_and_closed(3).size(), 1U);
}

// The second pass copies the alpha of the first, as its kernel does not have the opening's source.
TEST(Planner, MayStartAKernelAtTheSecondPassOfAnOpening) {
    Pipeline pipeline({Type::f32, 4});
    pipeline.open(StructuringElement::ellipse(7), Alpha::copy).invert();
    EXPECT_EQ(kernels_of(pipeline), (Kernels{"open *", "open + invert *"}));
}

TEST(Planner, SplitsWhereTheImagesOrConstantsWouldNotFit) {
    Pipeline many_images(u8c4);
    for (int i = 0; i < 8; ++i) many_images.bitwise_xor(many_images.add_input(u8c4));
    const Kernels kernels = kernels_of(many_images);
    ASSERT_EQ(kernels.size(), 2U);
    EXPECT_EQ(kernels[1], "bitwise_xor");

    Pipeline many_constants({Type::s32, 4});
    for (int i = 0; i < 43; ++i) many_constants.add(i);
    EXPECT_GE(kernels_of(many_constants).size(), 2U);

    Pipeline many_steps(u8c4);
    for (int i = 0; i < 65; ++i) many_steps.invert();
    EXPECT_EQ(kernels_of(many_steps).back(), "invert");
}

TEST(Planner, CutsWhereTheWidestImagesWouldNotFitInSharedMemory) {
    Pipeline pipeline({Type::f32, 4});
    for (int i = 0; i < 7; ++i) pipeline.add(pipeline.add_input({Type::f32, 4}));
    const Kernels kernels = kernels_of(pipeline.erode(3).split());
    ASSERT_LE(kernels.size(), 2U);
    EXPECT_NE(kernels.back().find("erode + split *"), std::string::npos);
}

TEST(Planner, FusesBranchesAndDropsWhatNoOutputNeeds) {
    Pipeline p(u8c3);
    const auto gray = p.to_gray(rgb).keep();
    const auto wide = p.gaussian_blur(7).keep();
    p.box_blur(31).from(gray).gaussian_blur(3).absdiff(wide).add_output(gray);
    EXPECT_EQ(kernels_of(p), Kernels{"to_gray + gaussian_blur + gaussian_blur + absdiff *"});
}

TEST(Planner, FusesNv12AndFormulasButEndsAKernelAtAWholeImageOrASecondResampling) {
    Pipeline p(u8c1);
    const auto gray =
        p.from_nv12(p.add_input(u8c2), rgb, {YuvMatrix::bt709, YuvRange::full}).to_gray(rgb).keep();
    p.compute(Type::u8, {gray.at(1, 1)[0] - gray[0]})
        .otsu_threshold()
        .invert()
        .resize({9, 9}, Interpolation::area)
        .resize({20, 20}, Interpolation::bilinear)
        .invert();
    EXPECT_EQ(kernels_of(p), (Kernels{"from_nv12 + to_gray + compute *", "otsu_level",
                                      "threshold + invert + resize *", "resize + invert *"}));
}

TEST(Planner, FusesNv12WithAFilter) {
    Pipeline p(u8c1);
    p.from_nv12(p.add_input(u8c2), rgb, {YuvMatrix::bt709, YuvRange::full})
        .to_gray(rgb)
        .sobel_magnitude(Norm::l1);
    EXPECT_EQ(kernels_of(p.threshold(9, 255, ThresholdMode::binary)),
              Kernels{"from_nv12 + to_gray + sobel_magnitude + threshold *"});
}

TEST(Planner, FusesACameraChain) {
    Pipeline p = Pipeline(u8c1).demosaic(BayerPattern::rggb, rgb).apply_color_matrix({});
    EXPECT_EQ(kernels_of(p.look_up(std::vector<std::uint8_t>(256))),
              Kernels{"demosaic + apply_color_matrix + look_up *"});
    Pipeline planar(u8c1);
    planar.from_yuv(YuvLayout::i420, {planar.add_input(u8c1), planar.add_input(u8c1)}, rgb,
                    {YuvMatrix::bt709, YuvRange::full});
    EXPECT_EQ(kernels_of(planar.into(u8c4).invert()), Kernels{"from_yuv + invert *"});
}

TEST(Planner, DoesNotRecompileAFormulaForOtherNumbers) {
    const auto explained = [](double gain, double offset) {
        Pipeline p(u16c1);
        return p.compute(Type::u8, {p.source()[0] * gain + offset}).explain(hopper);
    };
    explained(0.5, 3);
    EXPECT_NE(explained(1, 1).find("compiled earlier in this process"), std::string::npos);
}

TEST(Planner, SaysWhenAFormulaCannotRun) {
    EXPECT_NE(Pipeline(u8c1).compute(Type::u8, {1}).explain({3, 0}).find("a formula needs NVRTC: NVRTC"),
              std::string::npos);
}

TEST(Planner, DoesNotRecompileForOtherConstants) {
    const auto explained = [](double level, Border border) {
        return Pipeline(u8c1).erode(3, border).threshold(level, 255, ThresholdMode::binary).explain(hopper);
    };
    explained(10, Border::wrap);
    EXPECT_NE(explained(20, Border::constant).find("compiled earlier in this process"), std::string::npos);
}

TEST(Planner, SaysWhyFusionIsOff) {
    EXPECT_EQ(Pipeline(u8c3, Fusion::off).to_gray(rgb).invert().explain(hopper),
              "u8c3 to u8c1, step by step:\n  1. to_gray -> u8c1\n  2. invert -> u8c1\n"
              "Fusion is off: the pipeline was made with Fusion::off.\n");
    EXPECT_NE(Pipeline(u8c1).invert().abs().explain({3, 0}).find("does not compile for sm_30"),
              std::string::npos);
    EXPECT_TRUE(fails(ErrorCode::invalid_argument, "gpu is 0.0",
                      [] { return Pipeline(u8c1).explain(ComputeCapability{}); }));
}

TEST(Planner, CompilesForAGpuThatIsNewerThanTheCompiler) {
    EXPECT_NE(Pipeline(u8c1).invert().abs().explain({99, 0}).find("(fused"), std::string::npos);
}

}  // namespace
}  // namespace cuimg::test
