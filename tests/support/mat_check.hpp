// Between OpenCV's matrices and the images under test.
#pragma once

#include <cuimg/opencv.hpp>

#include "tests/support/picture.hpp"

namespace cuimg::test {

inline Image mat_in(Memory memory, const cv::Mat& mat) {
    return memory == Memory::device ? upload(view_of(mat)) : download(view_of(mat));
}

inline testing::AssertionResult is_within(double tolerance, ConstImageView actual, const cv::Mat& expected) {
    return same(Picture::read(actual), Picture::read(view_of(expected)), {tolerance});
}

inline testing::AssertionResult equals(ConstImageView actual, const cv::Mat& expected) {
    return is_within(0, actual, expected);
}

}  // namespace cuimg::test
