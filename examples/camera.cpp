// Takes a photo through recipes/camera.hpp as if a webcam had sent it, and shows what the encoder would get.
#include "examples/recipes/camera.hpp"

#include <iostream>

#include "examples/common/adapt.hpp"
#include "examples/common/example_run.hpp"
#include "examples/common/scenes.hpp"

namespace {

using cuimg::Image;
using cuimg::Type;

// In a real program the camera's driver gives this.
Image yuyv_of(const Image& photo) {
    const cuimg::Size size{photo.width() / 2 * 2, photo.height()};
    if (size.width == 0) throw std::runtime_error("the photo must be at least 2 pixels wide");
    Image luma(size, {Type::u8, 1}, cuimg::Memory::host);
    Image chroma(cuimg::chroma_size(size), {Type::u8, 2}, cuimg::Memory::host);
    cuimg::to_nv12(photo.roi({0, 0, size.width, size.height}), {luma, chroma}, cuimg::ChannelOrder::bgr,
                   recipes::webcam_video);
    Image frame(size, {Type::u8, 2}, cuimg::Memory::host);
    for (int y = 0; y < size.height; ++y) {
        auto* bytes = frame.row<std::uint8_t>(y);
        for (int x = 0; x < size.width; ++x) {
            *bytes++ = luma.row<std::uint8_t>(y)[x];
            *bytes++ = chroma.row<std::uint8_t>(y / 2)[x];
        }
    }
    return frame;
}

// The test scene as that webcam sees it: on its side, bent by the lens, and with a blue cast.
Image webcams_view() {
    const Image scene = examples::test_scene();
    Image view({scene.height(), scene.width()}, scene.format(), scene.memory());

    // The first two terms of the series that inverts the lens's radial distortion.
    cuimg::Calibration inverse = recipes::lens_of(view.size());
    const double k1 = inverse.coefficients[0];
    const double k2 = inverse.coefficients[1];
    inverse.coefficients = {-k1, 3 * k1 * k1 - k2, 0, 0};
    Image bending(view.size(), {Type::f32, 2}, view.memory());
    cuimg::undistortion_map(inverse, bending);

    const cuimg::Scalar& rgb_gains = recipes::white_balance;
    cuimg::Pipeline p(scene.format());
    const auto map = p.add_input(bending.format());
    p.rotate(cuimg::Turn::counterclockwise).remap(map);
    p.scale_channels({1 / rgb_gains[2], 1 / rgb_gains[1], 1 / rgb_gains[0]});
    p.run({scene, bending}, view);
    return view;
}

}  // namespace

int main(int argc, char** argv) try {
    const examples::ExampleRun run("camera", argc, argv, webcams_view);
    const Image frame = examples::moved_to(run.memory, yuyv_of(run.photo));

    // Once.
    const cuimg::Pipeline pipeline = recipes::camera_to_encoder();
    const Image map = recipes::upright_map(frame.size(), run.memory);
    const cuimg::Size upright = map.size();
    Image luma(upright, {Type::u8, 1}, run.memory);
    Image chroma(cuimg::chroma_size(upright), {Type::u8, 2}, run.memory);
    cuimg::Scratch scratch(run.memory);

    // For each frame.
    pipeline.run({frame, map}, {luma, chroma}, scratch);

    Image decoded(upright, {Type::u8, 3}, run.memory);
    cuimg::from_nv12({luma, chroma}, decoded, cuimg::ChannelOrder::bgr, recipes::webcam_video);
    run.write_beside_photo(decoded);
} catch (const std::exception& error) {
    std::cerr << "camera: " << error.what() << '\n';
    return 1;
}
