// From a webcam that lies on its side to a video encoder.
#pragma once

#include <cuimg/cuimg.hpp>

namespace recipes {

inline constexpr cuimg::YuvEncoding webcam_video{cuimg::YuvMatrix::bt601, cuimg::YuvRange::limited};
inline constexpr cuimg::Scalar white_balance{1.12, 1.0, 0.86};  // The gains of red, green and blue.

// Put the numbers from OpenCV's calibrateCamera here.
inline cuimg::Calibration lens_of(cuimg::Size frame) {
    const double focal_length = 0.8 * frame.width;
    const double x = (frame.width - 1) / 2.0;
    const double y = (frame.height - 1) / 2.0;
    return {{{{focal_length, 0, x}, {0, focal_length, y}, {0, 0, 1}}}, {-0.25, 0.08, 0, 0}};
}

// Where each pixel of the undistorted picture is in the frame.
inline cuimg::Image lens_map(cuimg::Size frame, cuimg::Memory memory) {
    cuimg::Image map(frame, {cuimg::Type::f32, 2}, memory);
    cuimg::undistortion_map(lens_of(frame), map);
    return map;
}

// The same for the upright picture. Turning the map once saves turning every frame.
inline cuimg::Image upright_map(cuimg::Size frame, cuimg::Memory memory) {
    const cuimg::Image map = lens_map(frame, memory);
    cuimg::Image turned({frame.height, frame.width}, map.format(), memory);
    cuimg::rotate(map, turned, cuimg::Turn::clockwise);
    if (memory != cuimg::Memory::host) cuimg::StreamRef().synchronize();
    return turned;
}

// Its inputs are a YUYV frame and its upright_map(). Its outputs are NV12's luma and chroma. It is one
// kernel.
inline cuimg::Pipeline camera_to_encoder() {
    cuimg::Pipeline p({cuimg::Type::u8, 2});
    const auto map = p.add_input({cuimg::Type::f32, 2});
    p.from_yuv(cuimg::YuvLayout::yuyv, {}, cuimg::ChannelOrder::rgb, webcam_video)
        .scale_channels(white_balance)
        .remap(map)
        .to_nv12(cuimg::ChannelOrder::rgb, webcam_video);
    return p;
}

}  // namespace recipes
