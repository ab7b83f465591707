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

// Its inputs are a YUYV frame and the lens's undistortion_map(). Its outputs are NV12's luma and chroma.
inline cuimg::Pipeline camera_to_encoder() {
    cuimg::Pipeline p({cuimg::Type::u8, 2});
    const auto map = p.add_input({cuimg::Type::f32, 2});
    p.from_yuv(cuimg::YuvLayout::yuyv, {}, cuimg::ChannelOrder::rgb, webcam_video)
        .remap(map)
        .rotate(cuimg::Turn::clockwise)
        .scale_channels(white_balance)
        .to_nv12(cuimg::ChannelOrder::rgb, webcam_video);
    return p;
}

}  // namespace recipes
