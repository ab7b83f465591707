// How a run takes its parameters, and what it says about wrong ones.

#include "tests/support/backend.hpp"
#include "tests/support/picture.hpp"

namespace cuimg::test {
namespace {

constexpr Homography singular{{{1, 2, 3}, {2, 4, 6}, {0, 0, 1}}};

CUIMG_BACKEND_SUITE(RunParameters);

// The README's chain, with an image between its parameters.
Pipeline tracking() {
    Pipeline p(u8c3);
    const auto pose = p.add_parameter<Homography>("pose");
    const auto background = p.add_input(u8c3);
    const auto gain = p.add_parameter<Scalar>();
    const auto level = p.add_parameter<double>("level");
    p.absdiff(background).warp_perspective(pose).scale_channels(gain).to_gray(ChannelOrder::bgr);
    return p.threshold(level, 255, ThresholdMode::binary);
}

TEST_P(RunParameters, BinsThatGoDownAreRefused) {
    const Image frame = Picture::of({8, 4}, f32c1, {0.5}).in(memory());
    Variable<double> level(memory());
    Pipeline p(f32c1);
    const auto low = p.add_parameter<double>("low");
    const auto high = p.add_parameter<double>("high");
    p.add_output(p.otsu_level(StepBins{low, 1}) + p.otsu_level(StepBins{-1, high})).drop_current_image();
    EXPECT_TRUE(fails(invalid, "(low) does not suit otsu_level: the bins go from 2 to 1", [&] {
        p.run({frame, 2, 1}, level);
    }));
    EXPECT_TRUE(fails(invalid, "(high) does not suit otsu_level: the bins go from -1 to -2", [&] {
        p.run({frame, 0, -2}, level);
    }));
    EXPECT_NO_THROW(p.run({frame, 0, 1}, level));
}

TEST_P(RunParameters, QueuedFramesShareNoVariableThatOneWrites) {
    Pipeline p(u8c1);
    const auto count = p.add_parameter<double>();
    p.add(count).add_output(count + 1);
    const Image frame = Picture::of({8, 4}, u8c1, {0}).in(memory());
    Image first(frame.size(), u8c1, memory());
    Image second(frame.size(), u8c1, memory());
    Variable<double> shared(memory());
    Variable<double> other(memory());
    FrameQueue queue(p, {}, memory() == Memory::device ? Processor::gpu : Processor::cpu);
    for (int number = 0; number < 3; ++number) {
        queue.push({frame, shared}, {first, shared});
        EXPECT_TRUE(fails(ErrorCode::overlap, "inputs[1] is a Variable that an earlier frame uses", [&] {
            queue.push({frame, shared}, {second, other});
        }));
        EXPECT_TRUE(fails(ErrorCode::overlap, "outputs[1] is a Variable that an earlier frame uses", [&] {
            queue.push({frame, 0}, {second, shared});
        }));
        queue.pop();
    }
    EXPECT_EQ(shared.get(), 3);
}

TEST_P(RunParameters, AWrongOneIsNamedBeforeAnyWrite) {
    const Pipeline p = tracking();
    const Image frame = Picture::of({8, 4}, u8c3, {90}).in(memory());
    const Picture untouched = Picture::of(frame.size(), u8c1, {7});
    Image mask = untouched.in(memory());
    const auto refuses = [&](const std::string& text, const InputImages& inputs) {
        EXPECT_TRUE(fails(invalid, text, [&] { p.run(inputs, mask); }));
        EXPECT_TRUE(same(Picture::read(mask), untouched));
    };
    const Homography pose;
    const Scalar gain{1, 2, 3};
    refuses("inputs[4] (level) is missing; it must be a number", {frame, pose, frame, gain});
    refuses("inputs[5] is a number, which is one too many; the pipeline has 5",
            {frame, pose, frame, gain, 1, 2});
    refuses("inputs[1] (pose) is an image; it must be a Homography", {frame, frame, pose, gain, 1});
    refuses("inputs[1] (pose) is an AffineMatrix; it must be a Homography",
            {frame, AffineMatrix(), frame, gain, 1});
    refuses("inputs[2] is a number; it must be an image", {frame, pose, 5, gain, 1});
    refuses("inputs[4] (level) is a Scalar; it must be a number", {frame, pose, frame, gain, gain});
    refuses("inputs[4] (level) is a Rect", {frame, pose, frame, gain, Variable<Rect>(memory())});
    refuses("inputs[4] (level) is NaN", {frame, pose, frame, gain, not_a_number});
    refuses("inputs[3] has a NaN", {frame, pose, frame, Scalar{1, not_a_number, 1}, 1});
    refuses("inputs[3] does not suit scale_channels: weights has 2 values",
            {frame, pose, frame, Scalar{1, 1}, 1});
    refuses("inputs[3] does not suit scale_channels: weights is 1e+300", {frame, pose, frame, 1e300, 1});
    refuses("inputs[1] (pose) does not suit warp_perspective: the matrix has no inverse",
            {frame, singular, frame, gain, 1});
    refuses("the matrix has no inverse",
            {frame, Variable<Homography>(Memory::host, singular), frame, gain, 1});
}

TEST_P(RunParameters, AFormulaOfThemIsCheckedToo) {
    Pipeline p(u8c1);
    const auto gain = p.add_parameter<Scalar>("gain");
    p.gaussian_blur(5, gain[0] - gain[2]);
    const Image frame = Picture::of({8, 4}, u8c1, {90}).in(memory());
    Image result(frame.size(), u8c1, memory());
    EXPECT_TRUE(fails(invalid, "a formula of inputs[1] (gain) does not suit gaussian_blur: sigma is -2", [&] {
        p.run({frame, Scalar{1, 2, 3}}, result);
    }));
    EXPECT_TRUE(fails(invalid, "has 2 values, but a step reads channel 2", [&] {
        p.run({frame, Scalar{1, 2}}, result);
    }));
    p.run({frame, Scalar{3, 2, 1}}, result);
    EXPECT_EQ(values_of(result)[0], 90);
}

TEST_P(RunParameters, ANumberKeepsAllItsBits) {
    const Format format{Type::s32, 2};
    Pipeline p(format);
    p.add({p.add_parameter<double>(), 16777219});
    Image image = Picture::row(format, {0, 0}).in(memory());
    p.run({image, Variable<double>(memory(), 16777217)}, image);
    EXPECT_EQ(values_of(image), (Values{16777217, 16777219}));
}

TEST_P(RunParameters, ACropsSizeFollowsItsRegion) {
    Pipeline p(u8c1);
    p.crop(p.add_parameter<Rect>("box")).resize({2, 1}, Interpolation::nearest);
    const Image frame = Picture::row(u8c1, {0, 1, 2, 3, 4, 5, 6, 7}).in(memory());
    Image result({2, 1}, u8c1, memory());
    p.run({frame, Rect{5, 0, 2, 1}}, result);
    EXPECT_EQ(values_of(result), (Values{5, 6}));
    p.run({frame, Variable<Rect>(memory(), {3, 0, 1, 1})}, result);
    EXPECT_EQ(values_of(result), (Values{3, 3}));
    EXPECT_TRUE(fails(ErrorCode::size_mismatch, "inputs[1] (box) does not suit crop", [&] {
        p.run({frame, Rect{7, 0, 2, 1}}, result);
    }));
    EXPECT_TRUE(fails(invalid, "inputs[1] (box) does not suit crop", [&] {
        p.run({frame, Variable<Rect>(memory())}, result);
    }));
    if (backend() == Backend::cpu) return;
    p.run({frame, Variable<Rect>(memory(), {100, -4, 2, 1})}, result);
    EXPECT_EQ(values_of(result), (Values{6, 7}));
}

TEST_P(RunParameters, AWrongOutputIsNamed) {
    Pipeline p(u8c3);
    const auto mean = p.mean();
    p.add_output(mean).add_output(mean[1]);
    Image image = Picture::of({2, 2}, u8c3, {1, 2, 3}).in(memory());
    Variable<Scalar> scalar(memory());
    Variable<double> number(memory());
    const auto refuses = [&](ErrorCode code, const std::string& text, const OutputImages& outputs) {
        EXPECT_TRUE(fails(code, text, [&] { p.run(image, outputs); }));
    };
    refuses(invalid, "outputs[2] is missing; it must be a Variable", {image, scalar});
    refuses(invalid, "outputs[1] is an image", {image, image, number});
    refuses(invalid, "outputs[1] holds a number; it must be a Variable<Scalar>", {image, number, scalar});
    refuses(ErrorCode::overlap, "outputs[2] is the same Variable as outputs[1]", {image, scalar, scalar});
    p.run(image, {image, scalar, number});
    EXPECT_EQ(number.get(), 2);
    EXPECT_TRUE(fails(invalid, "has a NaN", [&] { number.set(not_a_number); }));
}

TEST_P(RunParameters, PlanesCanBeKeptAndThereCanBeSixteenOutputs) {
    Pipeline p(u8c3);
    const std::vector<Pipeline::Input> planes = p.split().keep_planes();
    EXPECT_TRUE(fails(invalid, "keep_planes()", [&] { p.invert(); }));
    for (int i = 1; i < max_outputs; ++i) p.add_output(p.from(planes.at(i % 2)).add(i).keep());
    EXPECT_TRUE(fails(invalid, "17 outputs", [&] { p.add_output(planes[0]); }));
    const std::vector<Pipeline::Input> gradient =
        p.drop_current_image().from(planes[2]).sobel().keep_planes();
    p.add_output(p.from(gradient[0]).convert(Type::u8).keep());

    const Size size{3, 1};
    std::vector<Image> images;
    OutputImages outputs;
    for (int i = 0; i < max_outputs; ++i) outputs.push_back(images.emplace_back(size, u8c1, memory()));
    p.run(Picture::of(size, u8c3, {10, 20, 1, 10, 20, 2, 10, 20, 4}).in(memory()), outputs);
    for (int i = 1; i < max_outputs; ++i) EXPECT_EQ(values_of(images[i - 1])[2], 10 + 10 * (i % 2) + i);
    EXPECT_EQ(values_of(images.back()), (Values{0, 12, 0}));
}

// The inverted image could be made first, but the sum still needs the source.
TEST_P(RunParameters, AnOutputMayReplaceAnInputThatALaterKernelReads) {
    Pipeline p(u8c1);
    const auto wide = p.from(p.add_input(u8c1)).invert().box_blur(9).keep();
    p.add_output(p.from(p.source()).add(wide).keep());
    p.from(p.source()).invert();
    Image image = Picture::of({40, 30}, u8c1, {10}).in(memory());
    Image sum(image.size(), u8c1, memory());
    p.run({image, Picture::of(image.size(), u8c1, {250}).in(memory())}, {image, sum});
    EXPECT_TRUE(same(Picture::read(image), Picture::of(image.size(), u8c1, {245})));
    EXPECT_TRUE(same(Picture::read(sum), Picture::of(image.size(), u8c1, {15})));
}

}  // namespace
}  // namespace cuimg::test
