// What every decoder's result must be like.
#pragma once

#include <opencv2/core.hpp>

namespace examples {

// These are OpenCV's limits too.
inline constexpr int most_side_pixels = 1 << 20;
inline constexpr int most_file_pixels = 1 << 30;
inline constexpr const char* too_many_pixels = "it is over the limit of 2^20 pixels a side and 2^30 in all";

// The sample that means white, or opaque, at an OpenCV depth.
double white_at(int depth);

// From the order of most files, which is gray or RGB and then any alpha, to gray, BGR or BGRA.
cv::Mat in_opencv_order(const cv::Mat& stored);

}  // namespace examples
