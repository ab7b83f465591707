#include "examples/common/codecs/layout.hpp"

#include <cuimg/opencv.hpp>

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "examples/common/adapt.hpp"

namespace examples {

cv::Size size_within_limits(std::uint32_t width, std::uint32_t height) {
    if (std::max(width, height) > 1 << 20 || std::uint64_t{width} * height > 1 << 30)
        throw std::runtime_error(too_many_pixels);
    return {static_cast<int>(width), static_cast<int>(height)};
}

double white_at(int depth) {
    return full_scale(cuimg::view_of(cv::Mat(1, 1, depth)).format().type);
}

cv::Mat in_opencv_order(const cv::Mat& stored) {
    if (stored.channels() == 1) return stored;
    cv::Mat ordered(stored.size(), CV_MAKETYPE(stored.depth(), stored.channels() == 3 ? 3 : 4));
    const std::vector<int> from_to =
        stored.channels() == 2 ? std::vector{0, 0, 0, 1, 0, 2, 1, 3} : std::vector{2, 0, 1, 1, 0, 2, 3, 3};
    cv::mixChannels(&stored, 1, &ordered, 1, from_to.data(), ordered.channels());
    return ordered;
}

cv::Mat as_bgr(const cv::Mat& pixels) {
    cv::Mat bgr(pixels.size(), CV_MAKETYPE(pixels.depth(), 3));
    const std::vector<int> from_to =
        pixels.channels() == 1 ? std::vector{0, 0, 0, 1, 0, 2} : std::vector{0, 0, 1, 1, 2, 2};
    cv::mixChannels(&pixels, 1, &bgr, 1, from_to.data(), 3);
    return bgr;
}

}  // namespace examples
