// What every decoder gives, and every encoder takes. Both throw std::runtime_error with just the cause.
#pragma once

#include <opencv2/core.hpp>

#include <cstdint>

#include "examples/common/metadata.hpp"

namespace examples {

struct FileContents {
    cv::Mat pixels;  // As they are meant to be seen: upright, and gray, BGR or BGRA with straight alpha.
    Metadata metadata{};
};

inline constexpr const char* too_many_pixels = "it is over the limit of 2^20 pixels a side and 2^30 in all";
inline constexpr const char* is_animated = "it is an animation, and only a single picture can be read";
inline constexpr const char* is_cut_short = "it is cut short";

// Throws too_many_pixels. OpenCV's decoders have the same limits.
cv::Size size_within_limits(std::uint32_t width, std::uint32_t height);

// The sample that means white, or opaque, at an OpenCV depth.
double white_at(int depth);

// From the order of most files, which is gray or RGB and then any alpha, to gray, BGR or BGRA.
cv::Mat in_opencv_order(const cv::Mat& stored);

// Gray or BGRA as BGR.
cv::Mat as_bgr(const cv::Mat& pixels);

}  // namespace examples
