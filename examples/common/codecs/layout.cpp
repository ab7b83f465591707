#include "examples/common/codecs/layout.hpp"

#include <cuimg/opencv.hpp>

#include <vector>

#include "examples/common/adapt.hpp"

namespace examples {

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

}  // namespace examples
