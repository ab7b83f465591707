#pragma once

#include <opencv2/core.hpp>

#include <vector>

namespace examples {

// A lossless WebP of 8-bit BGRA, with the colours of its fully transparent pixels. OpenCV's encoder would
// replace those with whatever compresses best. Throws std::runtime_error with just the cause.
std::vector<unsigned char> encode_exact_webp(const cv::Mat& bgra);

}  // namespace examples
