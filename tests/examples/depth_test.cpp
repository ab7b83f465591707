// The program's steps on 12 bits in 16, on signed integers, and on floats of any range.
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "tests/examples/program.hpp"

namespace cuimg::test {
namespace {

using Depths = ProgramTest;

cv::Mat as_type(const cv::Mat& image, int depth, double gain = 1, double offset = 0) {
    cv::Mat result;
    image.convertTo(result, depth, gain, offset);
    return result;
}

// Each value from 0 to 4095 once, rising along the rows.
cv::Mat twelve_bit_ramp() {
    cv::Mat ramp(64, 64, CV_16UC1);
    std::iota(ramp.begin<std::uint16_t>(), ramp.end<std::uint16_t>(), 0);
    return ramp;
}

// The same picture as deep files hold it. A difference of 1 is still 1.
std::vector<cv::Mat> deep_forms(const cv::Mat& image) {
    return {as_type(image, CV_16U, 1, 100), as_type(image, CV_16S, 1, -1000), as_type(image, CV_32F, 1, 100)};
}

TEST_F(Depths, EqualizeKeepsEveryLevel) {
    const cv::Mat ramp = twelve_bit_ramp();
    const std::map<int, double> whites{{CV_16U, 65535}, {CV_16S, 32767}, {CV_32F, 1}};
    for (const cv::Mat& image : deep_forms(ramp)) {
        const double white = whites.at(image.depth());
        const cv::Mat result = converted_as_tiff(image, {"equalize"});
        ASSERT_EQ(result.type(), image.type());
        EXPECT_LE(cv::norm(as_type(result, CV_64F, 4095 / white), as_type(ramp, CV_64F), cv::NORM_INF), 0.07);
    }
    EXPECT_TRUE(equal(converted(cv::Mat_<ushort>({1, 5}, {10, 10, 11, 12, 4000}), {"equalize"}),
                      cv::Mat_<ushort>({1, 5}, {0, 0, 21845, 43690, 65535})));
}

TEST_F(Depths, OtsuSplitsLevelsThatShareAByte) {
    const cv::Mat bright = noise(CV_8UC1) > 180;
    const cv::Mat picture = bright / 255 * 20 + noise(CV_8UC1) / 64;
    for (const cv::Mat& image : deep_forms(picture))
        EXPECT_TRUE(equal(converted_as_tiff(image, {"threshold:otsu"}), bright)) << image.depth();
    EXPECT_TRUE(equal(converted_as_tiff(as_type(picture, CV_32F, 1e-9), {"threshold:otsu"}), bright));
}

TEST_F(Depths, HistogramsLeaveOutNanAndBearInfinityAndFlatness) {
    const cv::Mat_<float> depths({1, 8}, {NAN, NAN, NAN, 100, 200, 3900, 4000, INFINITY});
    EXPECT_TRUE(equal(converted_as_tiff(depths, {"threshold:otsu"}),
                      cv::Mat_<uchar>({1, 8}, {0, 0, 0, 0, 0, 255, 255, 255})));
    const cv::Mat equalized = converted_as_tiff(depths, {"equalize"});
    ASSERT_TRUE(equal(equalized.colRange(3, 8), cv::Mat_<float>({1, 5}, {0, 0.25, 0.5, 0.75, 1})));
    EXPECT_TRUE(std::isnan(equalized.at<float>(0)));
    EXPECT_TRUE(
        cv::checkRange(converted_as_tiff(depths, {"clahe:2,8"}).colRange(3, 8), true, nullptr, 0, 1.001));
    for (const cv::Mat& flat : deep_forms(cv::Mat(9, 9, CV_16UC1, 1234))) {
        EXPECT_TRUE(equal(converted_as_tiff(flat, {"equalize", "clahe:2,2"}), flat));
        EXPECT_EQ(cv::countNonZero(converted_as_tiff(flat, {"adaptive:5,0"})), 0);
    }
}

TEST_F(Depths, ClaheIsThatOfBytesWithEveryLevelKept) {
    cv::Mat bytes(256, 256, CV_8UC1);
    cv::randn(bytes, 100, 30);
    bytes.colRange(0, 128) /= 2;
    bytes.at<uchar>(0, 0) = 0;
    bytes.at<uchar>(0, 1) = 255;
    cv::Mat expected;
    cv::createCLAHE(3, {4, 4})->apply(bytes, expected);
    const cv::Mat deep = converted(as_type(bytes, CV_16U, 16), {"clahe:3,4"});
    ASSERT_EQ(deep.type(), CV_16UC1);
    // A byte goes to the top of its bin, which is up to four levels tall, and OpenCV clips in whole counts.
    EXPECT_LE(cv::norm(as_type(deep, CV_8U, 1 / 257.0), expected, cv::NORM_INF), 6);
    EXPECT_LE(
        cv::norm(as_type(converted_as_tiff(as_type(bytes, CV_32F, 15, 100), {"clahe:3,4"}), CV_16U, 65535),
                 deep, cv::NORM_INF),
        1);

    const cv::Mat_<std::uint16_t> ramp = converted(twelve_bit_ramp(), {"clahe:2,1"});
    EXPECT_EQ(std::set<int>(ramp.begin(), ramp.end()).size(), 4096U);
}

TEST_F(Depths, OneHotPixelDoesNotDarkenClahe) {
    cv::Mat image(128, 128, CV_16UC1);
    cv::randu(image, 100, 900);
    const cv::Mat clean = converted(image, {"clahe:2,2"});
    image.at<std::uint16_t>(0, 0) = 65535;
    EXPECT_LE(
        cv::norm(converted(image, {"clahe:2,2"}).rowRange(1, 128), clean.rowRange(1, 128), cv::NORM_INF), 40);
}

TEST_F(Depths, LabelsAreNotScaledToBlack) {
    cv::Mat dots = cv::Mat::zeros(1, 3, CV_8UC1);
    dots.at<uchar>(0) = dots.at<uchar>(2) = 255;
    EXPECT_TRUE(equal(converted(dots, {"label", "depth:8,0,255"}), cv::Mat_<uchar>({1, 3}, {1, 0, 2})));
    EXPECT_TRUE(refuses({"in.png", "out.png", "label", "depth:8"}, "depth:8,0,255"));
    EXPECT_TRUE(equal(converted(dots, {"label", "threshold:0", "depth:8"}), dots));
}

TEST_F(Depths, AdaptiveAndCannyTakeNumbersInTheImagesRange) {
    const cv::Mat bytes = noise(CV_8UC1);
    cv::Mat edges;
    cv::Canny(bytes, edges, 200, 450);
    cv::Mat mean;
    cv::blur(as_type(bytes, CV_64F), mean, {5, 5}, {-1, -1}, cv::BORDER_REPLICATE);
    // With this offset, rounding the mean changes nothing, and no pixel is at its level.
    const cv::Mat above = as_type(bytes, CV_64F) > mean - 7.5;
    for (const cv::Mat& image : deep_forms(bytes)) {
        EXPECT_TRUE(equal(converted_as_tiff(image, {"canny:200,450"}), edges)) << image.depth();
        EXPECT_TRUE(equal(converted_as_tiff(image, {"adaptive:5,7.5"}), above)) << image.depth();
    }
}

TEST_F(Depths, StepsOnTheWholeImageChainWithOthers) {
    const cv::Mat ramp = twelve_bit_ramp();
    cv::imwrite("other.png", ramp);
    const cv::Mat spread = converted(ramp, {"equalize"});
    cv::Mat expected = ramp.clone();
    spread.rowRange(0, 10).copyTo(expected.rowRange(0, 10));
    EXPECT_TRUE(equal(converted(ramp, {"region:0,0,64,10", "equalize"}), expected));
    EXPECT_TRUE(equal(converted(ramp, {"keep:a", "add:other.png", "equalize", "invert", "equalize", "invert",
                                       "subtract:@a"}),
                      spread - ramp));
    EXPECT_TRUE(equal(converted(ramp, {"crop:0,0,2,1", "equalize"}), cv::Mat_<ushort>({1, 2}, {0, 65535})));
    EXPECT_TRUE(
        has(run("cuimg", {"--explain", "in.png", "out.png", "equalize"}).out, "equalize runs on the CPU"));
}

TEST_F(Depths, HsvKeepsTheDepth) {
    const cv::Mat_<cv::Vec4w> deep({1, 3}, {{100, 0, 0, 7}, {30, 20, 10, 65535}, {1, 0, 60000, 65535}});
    EXPECT_TRUE(
        equal(converted(deep, {"hsv:degrees"}),
              cv::Mat_<cv::Vec4w>(
                  {1, 3}, {{240, 65535, 100, 7}, {210, 43690, 30, 65535}, {0, 65535, 60000, 65535}})));
    EXPECT_EQ(converted(deep, {"hsv"}).at<cv::Vec4w>(0), cv::Vec4w(120 * 257, 65535, 100, 7));
    EXPECT_TRUE(equal(converted_as_tiff({1, 1, CV_32FC3, cv::Scalar(4000, 1000, 1000)}, {"hsv"}),
                      {1, 1, CV_32FC3, cv::Scalar(240, 0.75, 4000)}));
}

TEST_F(Depths, TheLaplacianOfFloatsIsAbsolute) {
    EXPECT_TRUE(equal(converted_as_tiff(cv::Mat_<float>({1, 5}, {0, 0, 900, 0, 0}), {"laplacian"}),
                      cv::Mat_<float>({1, 5}, {0, 900, 1800, 900, 0})));
}

TEST_F(Depths, AreChangedByAStep) {
    const cv::Mat bytes = noise(CV_8UC4);
    const cv::Mat deep = as_type(bytes, CV_16U, 257);
    EXPECT_TRUE(equal(converted(bytes, {"depth:16"}), deep));
    EXPECT_TRUE(equal(converted(deep, {"depth:8"}), bytes));
    EXPECT_TRUE(equal(converted(deep, {"depth:float", "depth:16"}), deep));
    EXPECT_TRUE(
        equal(converted_as_tiff(cv::Mat(1, 1, CV_8UC1, 255), {"depth:float"}), cv::Mat(1, 1, CV_32FC1, 1)));
    EXPECT_TRUE(equal(converted({1, 1, CV_16UC4, cv::Scalar(0, 1365, 5000, 257)}, {"depth:8,0,4095"}),
                      {1, 1, CV_8UC4, cv::Scalar(0, 85, 255, 1)}));

    EXPECT_TRUE(refuses({"in.png", "out.jpg", "channel:0"}, "end with the step depth:8"));
    EXPECT_EQ(run("cuimg", {"in.png", "out.jpg", "channel:0", "depth:8"}).status, 0);
    EXPECT_TRUE(refuses({"in.png", "out.png", "depth:float"}, "depth:16 or depth:8"));
    EXPECT_TRUE(refuses({"in.png", "out.png", "region:0,0,1,1", "depth:8"}, "cannot be kept to a region"));
}

TEST_F(Depths, FloatsFarPastWhiteAreNotClippedUnasked) {
    EXPECT_TRUE(equal(converted_as_tiff(cv::Mat_<float>({1, 3}, {100, 1400, 4000}), {"depth:8,100,4000"}),
                      cv::Mat_<uchar>({1, 3}, {0, 85, 255})));
    EXPECT_TRUE(refuses({"in.tif", "out.png", "depth:8"}, "as in depth:8,100,4000"));
}

}  // namespace
}  // namespace cuimg::test
