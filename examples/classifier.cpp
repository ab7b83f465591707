// Makes a classifier's input of a photo, and lays a segmentation over it, with recipes/classifier.hpp.
#include "examples/recipes/classifier.hpp"

#include <iostream>

#include "examples/common/adapt.hpp"
#include "examples/common/example_run.hpp"
#include "examples/common/scenes.hpp"

namespace {

using cuimg::Image;
using cuimg::Type;

// It stands in for a segmentation network, whose output is smaller than the frame. Its classes are hues.
Image classes_of(const Image& frame) {
    Image classes({frame.width() / 8 + 1, frame.height() / 8 + 1}, {Type::u8, 1}, frame.memory());
    cuimg::Pipeline p(frame.format());
    const auto hsv = p.resize(classes.size(), cuimg::Interpolation::area)
                         .to_hsv(cuimg::ChannelOrder::bgr, cuimg::HueRange::half)
                         .keep();
    const cuimg::Expr hue_class = select(hsv[0] < 15 || hsv[0] > 165, 1, floor(hsv[0] / 42) + 2);
    p.compute(Type::u8, {select(hsv[1] > 150, hue_class, 0)}).run(frame, classes);
    return classes;
}

}  // namespace

int main(int argc, char** argv) try {
    const examples::ExampleRun run("classifier", argc, argv, examples::test_scene);
    const Image frame = examples::moved_to(run.memory, run.photo);

    // Once. In a real program, the tensor is the inference engine's input buffer.
    const cuimg::Pipeline input = recipes::classifier_input();
    const cuimg::Pipeline overlay = recipes::segmentation_overlay();
    const auto [width, height] = recipes::classifier_size;
    Image buffer({width, 3 * height}, {Type::f32, 1}, run.memory);
    const cuimg::TensorView tensor{
        buffer.data(), 1, {width, height}, {Type::f32, 3}, cuimg::TensorLayout::nchw, run.memory};
    Image shown(frame.size(), frame.format(), run.memory);
    cuimg::Scratch scratch(run.memory);

    // For each frame.
    input.run(frame, cuimg::tensor_item(tensor, 0), scratch);
    overlay.run({frame, classes_of(frame)}, shown, scratch);

    const cuimg::MinMax range = cuimg::min_max(buffer);
    std::cout << "The tensor's values are from " << range.min[0] << " to " << range.max[0] << ".\n";
    run.write_beside_photo(shown);
} catch (const std::exception& error) {
    std::cerr << "classifier: " << error.what() << '\n';
    return 1;
}
