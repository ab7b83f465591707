// The program's steps that measure the picture, and the example that steers its exposure.
#include <limits>

#include "tests/examples/program.hpp"

namespace cuimg::test {
namespace {

using Tones = ProgramTest;

TEST_F(Tones, StretchMapsPercentilesToBlackAndWhiteAtEachDepth) {
    EXPECT_TRUE(equal(converted(cv::Mat_<uchar>({1, 5}, {3, 100, 110, 130, 250}), {"stretch:40,80"}),
                      cv::Mat_<uchar>({1, 5}, {0, 0, 85, 255, 255})));
    EXPECT_TRUE(equal(converted(cv::Mat_<ushort>({1, 3}, {60000, 60001, 60003}), {"stretch:0,100"}),
                      cv::Mat_<ushort>({1, 3}, {0, 21845, 65535})));
    EXPECT_TRUE(equal(converted_as_tiff(cv::Mat_<float>({1, 5}, {-1024, 16, 18, 24, 32}), {"stretch:40,80"}),
                      cv::Mat_<float>({1, 5}, {-130, 0, 0.25, 1, 2})));
    EXPECT_TRUE(equal(converted_as_tiff(cv::Mat_<short>({1, 2}, {-90, 7}), {"stretch:0,100"}),
                      cv::Mat_<short>({1, 2}, {0, 32767})));
    EXPECT_TRUE(equal(converted_as_tiff(cv::Mat_<int>({1, 2}, {2000000000, 2000000007}), {"stretch:0,100"}),
                      cv::Mat_<int>({1, 2}, {0, std::numeric_limits<int>::max()})));
}

TEST_F(Tones, StretchKeepsTheColoursBalanceAndAFlatPicture) {
    const cv::Mat colors = cv::Mat_<cv::Vec3b>({1, 2}, {{50, 60, 70}, {80, 90, 101}});
    EXPECT_TRUE(equal(converted(colors, {"stretch:0,100"}),
                      cv::Mat_<cv::Vec3b>({1, 2}, {{0, 50, 100}, {150, 200, 255}})));
    const cv::Mat flat(2, 2, CV_8UC1, 77);
    EXPECT_TRUE(equal(converted(flat, {"stretch:1,99"}), flat));
    EXPECT_TRUE(refuses({"in.png", "out.png", "stretch:60,40"}, "LOW must be the lower"));
}

TEST_F(Tones, OnlyVisibleAndFinitePixelsAreMeasured) {
    using Pixels = cv::Mat_<cv::Vec4b>;
    const cv::Mat picture = Pixels({1, 3}, {{20, 40, 60, 255}, {40, 80, 120, 9}, {250, 0, 0, 0}});
    EXPECT_TRUE(equal(converted(picture, {"white-balance"}),
                      Pixels({1, 3}, {{40, 40, 40, 255}, {80, 80, 80, 9}, {255, 0, 0, 0}})));
    EXPECT_TRUE(equal(converted(picture, {"stretch:0,100"}),
                      Pixels({1, 3}, {{0, 51, 102, 255}, {51, 153, 255, 9}, {255, 0, 0, 0}})));

    const float missing = std::numeric_limits<float>::quiet_NaN();
    const cv::Mat floats =
        converted_as_tiff(cv::Mat_<cv::Vec3f>({1, 2}, {{0.25, 0.25, 1}, {missing, 9, 9}}), {"white-balance"});
    EXPECT_EQ(floats.at<cv::Vec3f>(0, 0), cv::Vec3f(0.5, 0.5, 0.5));
}

TEST_F(Tones, WhiteBalanceLeavesGrayAndAColourWithoutLight) {
    const cv::Mat gray = noise(CV_16UC1);
    EXPECT_TRUE(equal(converted(gray, {"white-balance"}), gray));
    EXPECT_TRUE(equal(converted({1, 1, CV_8UC3, cv::Scalar(0, 30, 60)}, {"white-balance"}),
                      {1, 1, CV_8UC3, cv::Scalar(0, 45, 45)}));
}

TEST_F(Tones, AutoExposureSettlesAtItsTarget) {
    const Outcome outcome = run("auto_exposure", {"exposed.png"});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const auto median_of = [&](const std::string& frame) {
        const std::string start = "frame " + frame + ": median ";
        return std::stoi(outcome.out.substr(outcome.out.find(start) + start.size()));
    };
    EXPECT_LT(median_of(" 0"), 20);
    EXPECT_NEAR(median_of("11"), 118, 2);
}

}  // namespace
}  // namespace cuimg::test
