// The edges of a road's markings, as seen from above.
#pragma once

#include <cuimg/cuimg.hpp>

namespace recipes {

inline constexpr cuimg::CannyThresholds marking_thresholds{50, 150};

// It takes a rectangle of the road, which the camera sees as a trapezium, to the whole frame.
inline cuimg::Homography birds_eye_view(cuimg::Size frame) {
    const double w = frame.width;
    const double h = frame.height;
    return cuimg::homography_between(
        {{{0.4 * w, 0.625 * h}, {0.6 * w, 0.625 * h}, {0.9 * w, h}, {0.1 * w, h}}},
        {{{0, 0}, {w, 0}, {w, h}, {0, h}}});
}

// From a BGR frame to a gray image of its size.
inline cuimg::Pipeline lane_edges(cuimg::Size frame) {
    return cuimg::Pipeline({cuimg::Type::u8, 3})
        .to_gray(cuimg::ChannelOrder::bgr)
        .gaussian_blur(5)
        .canny(marking_thresholds)
        .warp_perspective(birds_eye_view(frame));
}

}  // namespace recipes
