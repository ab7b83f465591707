// The cuimg program's steps, on the GPU where there is one.
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "tests/examples/program.hpp"

namespace cuimg::test {
namespace {

using Steps = ProgramTest;

cv::Mat recolored(const cv::Mat& image, int code) {
    cv::Mat result;
    cv::cvtColor(image, result, code);
    return result;
}

cv::Mat edges(const cv::Mat& image) {
    cv::Mat dx;
    cv::Mat dy;
    cv::Sobel(image, dx, CV_32F, 1, 0);
    cv::Sobel(image, dy, CV_32F, 0, 1);
    cv::Mat result;
    cv::Mat(cv::abs(dx) + cv::abs(dy)).convertTo(result, image.type());
    return result;
}

cv::Mat pixel(int type, const cv::Scalar& value) {
    return {1, 1, type, value};
}

TEST_F(Steps, ChainIntoAnEdgeMap) {
    const cv::Mat photo = noise(CV_8UC3) / 4;
    const cv::Mat expected = edges(recolored(photo, cv::COLOR_BGR2GRAY)) > 100;
    EXPECT_TRUE(equal(converted(photo, {"gray", "sobel", "threshold:100"}), expected));

    EXPECT_EQ(run("quick_start", {"in.png", "quick.png"}).status, 0);
    EXPECT_TRUE(equal(cv::imread("quick.png", cv::IMREAD_UNCHANGED), expected));
}

TEST_F(Steps, FilterAsOpenCvDoes) {
    const cv::Mat photo = noise(CV_8UC3);
    cv::Mat expected;
    cv::GaussianBlur(photo, expected, {5, 5}, 0);
    cv::erode(expected, expected, cv::Mat::ones(3, 3, CV_8U));
    cv::dilate(expected, expected, cv::Mat::ones(7, 7, CV_8U));
    cv::blur(expected, expected, {3, 3});
    cv::Mat signed_result;
    cv::Laplacian(expected, signed_result, CV_16S);
    cv::convertScaleAbs(signed_result, expected);
    EXPECT_TRUE(equal(converted(photo, {"blur:5", "erode:3", "dilate:7", "box:3", "laplacian"}), expected));
}

TEST_F(Steps, FilterByRankAndShapeAsOpenCvDoes) {
    const cv::Mat photo = noise(CV_8UC3);
    cv::Mat expected;
    cv::medianBlur(photo, expected, 9);
    EXPECT_TRUE(equal(converted(photo, {"median:9"}), expected));
    cv::morphologyEx(photo, expected, cv::MORPH_OPEN, cv::getStructuringElement(cv::MORPH_ELLIPSE, {5, 5}));
    cv::morphologyEx(expected, expected, cv::MORPH_CLOSE, cv::Mat::ones(3, 3, CV_8U));
    cv::dilate(expected, expected, cv::getStructuringElement(cv::MORPH_CROSS, {9, 9}));
    EXPECT_TRUE(equal(converted(photo, {"open:5,ellipse", "close:3", "dilate:9,cross"}), expected));
    cv::adaptiveThreshold(recolored(photo, cv::COLOR_BGR2GRAY), expected, 255, cv::ADAPTIVE_THRESH_MEAN_C,
                          cv::THRESH_BINARY, 11, -3);
    EXPECT_TRUE(equal(converted(photo, {"adaptive:11,-3"}), expected));
    cv::bilateralFilter(photo, expected, 7, 120, 2);
    EXPECT_LE(cv::norm(converted(photo, {"bilateral:7,120,2"}), expected, cv::NORM_INF), 1);
}

TEST_F(Steps, ResizeAndThresholdByOtsu) {
    const cv::Mat photo = noise(CV_8UC3);
    cv::Mat expected;
    cv::threshold(recolored(photo, cv::COLOR_BGR2GRAY), expected, 0, 255, cv::THRESH_OTSU);
    EXPECT_TRUE(equal(converted(photo, {"threshold:otsu"}), expected));

    const auto row = [](std::initializer_list<uchar> values) {
        return cv::Mat_<uchar>({1, static_cast<int>(values.size())}, values);
    };
    EXPECT_TRUE(equal(converted(row({0, 100}), {"resize:4x1"}), row({0, 25, 75, 100})));
    EXPECT_TRUE(equal(converted(row({0, 0, 90, 3, 3, 3}), {"add:1", "resize:2x1", "region:1,0,1,1", "add:1"}),
                      row({31, 5})));
    EXPECT_TRUE(refuses({"in.png", "out.png", "region:0,0,1,1", "resize:2x2"}, "cannot be kept to a region"));
}

TEST_F(Steps, AntialiasEachAxisThatShrinks) {
    const cv::Mat lines = cv::repeat(cv::Mat_<uchar>({1, 3}, {255, 0, 0}), 100, 300);
    EXPECT_TRUE(equal(converted(lines, {"resize:300x101"}), cv::Mat(101, 300, CV_8UC1, 85)));
    EXPECT_TRUE(equal(converted(lines.t(), {"resize:101x300"}), cv::Mat(300, 101, CV_8UC1, 85)));
    const cv::Mat rows = cv::Mat_<uchar>({2, 2}, {0, 0, 90, 110});
    EXPECT_TRUE(equal(converted(rows, {"resize:1x4"}), cv::Mat_<uchar>({4, 1}, {0, 25, 75, 100})));

    const std::string third_as_wide = "warp:1,0,0,0,3,0,0,0,3";
    EXPECT_LE(cv::norm(converted(lines, {third_as_wide})({5, 0, 290, 100}), cv::Mat(100, 290, CV_8UC1, 85),
                       cv::NORM_INF),
              3);
    EXPECT_TRUE(equal(converted(lines.t(), {third_as_wide}).colRange(0, 33), lines.rowRange(0, 33).t()));
}

TEST_F(Steps, MovePixelsAsOpenCvDoes) {
    const cv::Mat photo = noise(CV_8UC3);
    cv::Mat expected;
    cv::flip(photo, expected, 1);
    EXPECT_TRUE(equal(converted(photo, {"flip:h"}), expected));
    EXPECT_TRUE(equal(converted(photo, {"flip:v", "rotate:180"}), expected));
    cv::rotate(photo, expected, cv::ROTATE_90_CLOCKWISE);
    EXPECT_TRUE(equal(converted(photo, {"rotate:90"}), expected));
    EXPECT_TRUE(
        equal(converted(photo, {"transpose", "flip:h", "crop:1,2,3,4"}), expected(cv::Rect(1, 2, 3, 4))));
    EXPECT_TRUE(equal(converted(expected, {"rotate:270"}), photo));
    cv::warpAffine(photo, expected, cv::Matx23d(1, 0, 3, 0, 1, -2), photo.size());
    EXPECT_TRUE(equal(converted(photo, {"warp:1,0,3,0,1,-2"}), expected));
    EXPECT_TRUE(equal(converted(photo, {"warp:2,0,6,0,2,-4,0,0,2"}), expected));

    const cv::Mat line = cv::Mat_<uchar>({1, 8}, {0, 0, 0, 255, 0, 0, 0, 0});
    EXPECT_TRUE(equal(converted(line, {"resize:2x1,pillow-lanczos"}), cv::Mat_<uchar>({1, 2}, {51, 29})));
}

TEST_F(Steps, DemosaicARawImage) {
    const cv::Mat raw = noise(CV_16UC1);
    EXPECT_TRUE(equal(converted(raw, {"demosaic:rggb"}), recolored(raw, cv::COLOR_BayerBG2BGR)));
    EXPECT_TRUE(refuses({"in.png", "out.png", "demosaic:rggb", "demosaic:rggb"}, "in colour already"));
}

TEST_F(Steps, TriplesAreRedGreenBlue) {
    const cv::Mat bgr = pixel(CV_8UC3, {10, 20, 200});
    EXPECT_TRUE(equal(converted(bgr, {"gray:1,0,0"}), pixel(CV_8UC1, 200)));
    EXPECT_TRUE(equal(converted(bgr, {"weights:0.5, 1, +2"}), pixel(CV_8UC3, {20, 20, 100})));
    EXPECT_TRUE(equal(converted(bgr, {"channel:0"}), pixel(CV_8UC1, 200)));
    EXPECT_TRUE(equal(converted(bgr, {"channel:2"}), pixel(CV_8UC1, 10)));
}

TEST_F(Steps, HsvIsOpenCvs) {
    const cv::Mat photo = noise(CV_8UC3);
    const cv::Mat hsv = recolored(photo, cv::COLOR_BGR2HSV);
    EXPECT_TRUE(equal(converted(photo, {"hsv"}), hsv));
    EXPECT_TRUE(equal(converted(photo, {"hsv", "channel:0"}), plane(hsv, 0)));
    EXPECT_TRUE(equal(converted(pixel(CV_8UC4, {255, 0, 255, 255}), {"hsv:degrees"}),
                      pixel(CV_16UC4, {300, 255, 255, 65535})));
}

TEST_F(Steps, KeepAlpha) {
    const cv::Mat photo = noise(CV_8UC4);
    cv::imwrite("other.png", noise(CV_8UC4));
    for (const char* step :
         {"hsv", "invert", "weights:1,2,3", "blend:other.png,0.5", "threshold:100", "sobel", "add:5",
          "divide:1,2,3", "absdiff:other.png", "xor:15", "not", "sqrt", "laplacian"}) {
        EXPECT_TRUE(equal(plane(converted(photo, {step}), 3), plane(photo, 3))) << step;
    }
    EXPECT_TRUE(equal(converted(photo, {"channel:3"}), plane(photo, 3)));
    EXPECT_TRUE(equal(converted(photo, {"gray", "channel:0"}), recolored(photo, cv::COLOR_BGRA2GRAY)));
}

TEST_F(Steps, TakeGrayAsTheSameInColor) {
    const cv::Mat gray = noise(CV_8UC1);
    for (const char* step : {"gray", "gray:0.2,0.2,0.2", "hsv", "weights:1,2,3", "channel:1"}) {
        EXPECT_TRUE(equal(converted(gray, {step}), converted(recolored(gray, cv::COLOR_GRAY2BGR), {step})))
            << step;
    }
}

TEST_F(Steps, KeepSixteenBits) {
    const cv::Mat photo = noise(CV_16UC3) / 4;
    EXPECT_TRUE(equal(converted(photo, {"sobel"}), edges(photo)));
    EXPECT_TRUE(equal(converted(photo, {"invert"}), ~photo));
    EXPECT_TRUE(
        equal(converted(pixel(CV_16UC3, {300, 301, 0}), {"threshold:300"}), pixel(CV_16UC3, {0, 65535, 0})));
}

TEST_F(Steps, BlendWithAFileOfAnyFormat) {
    cv::imwrite("a, b.png", pixel(CV_16UC3, {0, 100 * 257, 200 * 257}));
    EXPECT_TRUE(
        equal(converted(pixel(CV_8UC1, 100), {"blend:a, b.png,0.25"}), pixel(CV_8UC3, {75, 100, 125})));
}

TEST_F(Steps, DoArithmeticWithConstantsAndFiles) {
    const cv::Mat bgr = pixel(CV_8UC3, {9, 100, 250});
    cv::imwrite("other.png", pixel(CV_8UC3, {10, 20, 30}));
    const std::vector<std::pair<std::vector<std::string>, cv::Scalar>> cases{
        {{"add:0,20,1"}, {10, 120, 250}},
        {{"add:-20"}, {0, 80, 230}},
        {{"subtract:other.png"}, {0, 80, 220}},
        {{"multiply:1.2"}, {11, 120, 255}},
        {{"multiply-scaled:other.png"}, {0, 7, 29}},
        {{"divide:2"}, {4, 50, 125}},
        {{"absdiff:other.png"}, {1, 80, 220}},
        {{"min:50"}, {9, 50, 50}},
        {{"max:other.png"}, {10, 100, 250}},
        {{"and:15"}, {9, 4, 10}},
        {{"or:1"}, {9, 101, 251}},
        {{"xor:255", "not"}, {9, 100, 250}},
        {{"sqrt", "square", "abs"}, {9, 100, 255}},
        {{"log", "exp"}, {7, 148, 255}},
        {{"scale:1", "add:other.png", "scale:0", "add:1"}, {11, 61, 141}}};
    for (const auto& [steps, expected] : cases) {
        EXPECT_TRUE(equal(converted(bgr, steps), pixel(CV_8UC3, expected))) << steps.front();
    }
}

TEST_F(Steps, KeepToARegionAndAMask) {
    const cv::Mat gray(1, 4, CV_8UC1, 10);
    cv::imwrite("mask.png", cv::Mat_<cv::Vec3b>({1, 4}, {{1, 0, 0}, {0, 0, 0}, {0, 0, 1}, {9, 9, 9}}));
    const auto row = [](std::initializer_list<uchar> values) { return cv::Mat_<uchar>({1, 4}, values); };
    EXPECT_TRUE(equal(converted(gray, {"region:1,0,2,1", "add:1"}), row({10, 11, 11, 10})));
    EXPECT_TRUE(equal(converted(gray, {"mask:mask.png", "invert"}), row({245, 10, 245, 245})));
    EXPECT_TRUE(equal(
        converted(gray, {"mask:mask.png", "region:1,0,2,1", "add:1", "mask:none", "region:all", "add:5"}),
        row({15, 15, 16, 15})));
    EXPECT_EQ(converted(gray, {"region:1,0,1,1", "add:0,20,0"}).at<cv::Vec3b>(0, 1), cv::Vec3b(10, 30, 10));
    EXPECT_TRUE(refuses({"in.png", "out.png", "region:3,0,2,1", "invert"},
                        "must lie inside the image, which is 4x1"));
    cv::imwrite("small.png", pixel(CV_8UC1, 0));
    EXPECT_TRUE(
        refuses({"in.png", "out.png", "mask:small.png", "invert"}, "the file is 1x1, but the image is 4x1"));
}

TEST_F(Steps, BranchByName) {
    const cv::Mat photo = noise(CV_8UC3);
    const cv::Mat gray = recolored(photo, cv::COLOR_BGR2GRAY);
    cv::Mat narrow;
    cv::Mat wide;
    cv::GaussianBlur(gray, narrow, {3, 3}, 0);
    cv::GaussianBlur(gray, wide, {7, 7}, 0);
    cv::absdiff(narrow, wide, wide);
    EXPECT_TRUE(equal(
        converted(photo, {"gray", "keep:g", "blur:7", "keep:wide", "from:g", "blur:3", "absdiff:@wide"}),
        wide));

    cv::Mat partly = photo.clone();
    cv::bitwise_not(photo, partly, gray > 100);
    EXPECT_TRUE(equal(converted(photo, {"keep:photo", "gray", "threshold:100", "keep:bright", "from:photo",
                                        "mask:@bright", "invert"}),
                      partly));
    // A kept image is converted as a file is, and from:NAME also brings back its size and the order of its
    // channels.
    const cv::Mat bgr = pixel(CV_8UC3, {10, 20, 200});
    EXPECT_TRUE(
        equal(converted(bgr, {"keep:a", "channel:0", "blend:@a,0.5"}), pixel(CV_8UC3, {105, 110, 200})));
    EXPECT_TRUE(
        equal(converted(bgr, {"keep:a", "hsv", "resize:3x3", "from:a", "channel:0"}), pixel(CV_8UC1, 200)));
    EXPECT_TRUE(
        refuses({"in.png", "out.png", "keep:a", "resize:2x2", "add:@a"}, "@a is 1x1, but the image is 2x2"));
    EXPECT_TRUE(
        refuses({"in.png", "out.png", "keep:a", "resize:2x2", "region:0,0,1,1", "from:a"}, "another size"));
}

TEST_F(Steps, StillReadAFileWhoseNameStartsWithAnAtSign) {
    cv::imwrite("@2x.png", pixel(CV_8UC1, 5));
    EXPECT_TRUE(equal(converted(pixel(CV_8UC1, 1), {"add:@2x.png"}), pixel(CV_8UC1, 6)));
}

TEST_F(Steps, ThatAreWrongAreRefused) {
    cv::imwrite("in.png", noise(CV_8UC3));
    cv::imwrite("small.png", pixel(CV_8UC3, 0));
    const std::vector<std::pair<std::string, std::string>> cases{
        {"grey", "unknown step 'grey'"},
        {"threshold", "write it as threshold:T"},
        {"invert:1", "write it as invert"},
        {"threshold:", "'' is not a number"},
        {"threshold:10x", "'10x' is not a number"},
        {"threshold:nan", "'nan' is not a number"},
        {"weights:0,3,1,1", "it takes 3 numbers, not 4"},
        {"hsv:radians", "hsv or hsv:degrees"},
        {"channel:1.5", "it takes whole numbers"},
        {"channel:4", "N must be"},
        {"blur:4", "odd sides from 1 to 127"},
        {"erode:256", "sides from 1 to 255"},
        {"open:64,ellipse", "sides from 1 to 63"},
        {"close:3,disc", "not one of ellipse, cross"},
        {"median:4", "odd sides from 1 to 31"},
        {"bilateral:5,0,2", "sigma_color is 0"},
        {"bilateral:4.5,20,2", "whole numbers"},
        {"adaptive:1,2", "the window is 1x1"},
        {"resize:640", "write it as resize:WxH"},
        {"resize:4x4,sharp", "not one of nearest, bilinear"},
        {"flip:x", "not one of h, v"},
        {"rotate:45", "not one of 90, 180, 270"},
        {"crop:0,0,0,1", "at least 1"},
        {"crop:1,0,2147483647,1", "inside the image"},
        {"warp:1,0,0", "6 or 9 numbers"},
        {"warp:1,2,0,2,4,0", "inverse"},
        {"demosaic:rgbg", "not one of rggb"},
        {"resize:0x5", "at least 1"},
        {"resize:99999x99999", "at most 2^30 pixels"},
        {"add:1,2", "it takes 3 numbers, not 2"},
        {"add:small.png", "1x1"},
        {"depth:12", "not one of 8, 16, float"},
        {"depth:8,5,5", "must differ"},
        {"scale:32", "from -31 to 31"},
        {"scale:1", "applies to the steps after it"},
        {"region:1,2,3", "it takes 4 numbers"},
        {"from:lost", "no step keep:lost comes before it"},
        {"add:@lost", "no step keep:lost comes before it"},
        {"from:@a", "a name, without the @"},
        {"channel:3", "no alpha"},
        {"blend:missing.png,0.5", "cannot read 'missing.png'"},
        {"blend:in.png,2", "W must be from 0 to 1"},
        {"blend:small.png,0.5", "1x1"}};
    for (const auto& [step, text] : cases) {
        EXPECT_TRUE(refuses({"in.png", "out.png", "invert", step}, text)) << step;
    }
}

}  // namespace
}  // namespace cuimg::test
