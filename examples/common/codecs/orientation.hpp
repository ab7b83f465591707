// Turns a picture the way that its file says it is to be shown.
#pragma once

#include <opencv2/core.hpp>

#include <string_view>

namespace examples {

// The values of the Orientation tag of TIFF and Exif, named for what a viewer must do.
enum class Orientation {
    keep = 1,
    mirror_left_right,
    turn_half,
    mirror_top_bottom,
    transpose,
    turn_clockwise,
    transpose_and_turn_half,
    turn_anticlockwise,
};

// `keep` if the Exif data is empty, unreadable, or has no such tag.
Orientation orientation_in_exif(std::string_view exif);

// Like a viewer, it ignores an orientation that is none of the eight.
cv::Mat upright(const cv::Mat& stored, Orientation orientation);

}  // namespace examples
