// Steers a gain until the picture's median is mid-gray. On the GPU a frame is one captured graph: it applies
// the gain, measures the result, and writes the next frame's gain. The host takes no part in the loop.
#include <cuimg/cuimg.hpp>

#include <cstdio>

#include "examples/common/example_run.hpp"
#include "examples/common/frame_graph.hpp"
#include "examples/common/scenes.hpp"

namespace {

using cuimg::Type;

constexpr double wanted_median = 118;

// Its inputs are a 12-bit colour frame and the gain. Its outputs are bytes, the next gain, and the median.
cuimg::Pipeline exposing() {
    cuimg::Pipeline p({Type::u16, 3});
    const auto gain = p.add_parameter<double>("gain");
    const auto exposed = p.convert(Type::u8, gain / 16, 0).keep();
    const cuimg::Expr median = p.to_gray(cuimg::ChannelOrder::bgr).percentiles({50})[0][0];
    // Going only part of the way in each frame keeps the picture from flickering.
    const cuimg::Expr correction = sqrt(wanted_median / max(median, 1));
    return p.from(exposed).add_output(clamp(gain * correction, 1 / 16.0, 64)).add_output(median);
}

}  // namespace

int main(int argc, char** argv) try {
    examples::ExampleRun run("auto_exposure", argc, argv, examples::test_scene);

    // What a 12-bit camera would give with a sixteenth of the light that it needs.
    cuimg::Image frame(run.photo.size(), {Type::u16, 3}, run.memory);
    cuimg::Pipeline(run.photo.format()).convert(Type::u16).run(run.photo, frame);

    // Once.
    const cuimg::Pipeline pipeline = exposing();
    cuimg::Image picture(frame.size(), {Type::u8, 3}, run.memory);
    cuimg::Variable<double> gain(run.memory, 1);
    cuimg::Variable<double> median(run.memory);
    cuimg::Scratch scratch(run.memory);
    const examples::FrameGraph expose(run.memory, [&](cuimg::StreamRef stream) {
        pipeline.run({frame, gain}, {picture, gain, median}, scratch, stream);
    });

    for (int number = 0; number < 12; ++number) {
        expose.replay();
        // Only printing waits for the GPU.
        std::printf("frame %2d: median %3.0f, next gain %.2f\n", number, median.get(), gain.get());
    }
    cuimg::Pipeline(frame.format()).convert(Type::u8, 1 / 16.0, 0).run(frame, run.photo);
    run.write_beside_photo(picture);
} catch (const std::exception& error) {
    std::fprintf(stderr, "auto_exposure: %s\n", error.what());
    return 1;
}
