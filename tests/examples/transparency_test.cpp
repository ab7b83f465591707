// The colours of transparent pixels have no effect on what is seen or counted.
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "tests/examples/program.hpp"

namespace cuimg::test {
namespace {

using Transparency = ProgramTest;

const std::vector<std::string> mixing_steps{"resize:13x11",
                                            "resize:70x19",
                                            "resize:50x50,cubic",
                                            "resize:17x17,pillow-lanczos",
                                            "warp:0.9,0.2,1.5,-0.2,0.9,3.5",
                                            "warp:0.4,0,5,0,0.4,5",
                                            "blur:7",
                                            "box:5",
                                            "erode:3",
                                            "dilate:5,ellipse",
                                            "open:3",
                                            "close:3",
                                            "median:3",
                                            "median:9",
                                            "bilateral:5,900,2"};

cv::Mat logo(const cv::Scalar& ink, const cv::Scalar& ground) {
    cv::Mat image(32, 32, CV_8UC4, ground);
    image({9, 9, 14, 14}) = ink;
    return image;
}

// The greatest difference from a colour, among the pixels that are not fully transparent.
double fringe(const cv::Mat& bgra, const cv::Scalar& color) {
    cv::Mat colors;
    cv::cvtColor(bgra, colors, cv::COLOR_BGRA2BGR);
    const cv::Mat seen = plane(bgra, 3) > 0;
    EXPECT_GT(cv::countNonZero(seen), 0);
    return cv::norm(colors, cv::Mat(colors.size(), colors.type(), color), cv::NORM_INF, seen);
}

TEST_F(Transparency, LeavesNoFringe) {
    for (const std::string& step : mixing_steps)
        EXPECT_EQ(fringe(converted(logo(cv::Scalar::all(255), 0), {step}), cv::Scalar::all(255)), 0) << step;
}

TEST_F(Transparency, AFaintColorKeepsItsLevels) {
    const cv::Scalar color(37, 141, 203);
    const cv::Mat faint = logo(color + cv::Scalar(0, 0, 0, 3), {255, 0, 0, 0});
    for (const std::string& step : mixing_steps)
        EXPECT_EQ(fringe(converted(faint, {step}), color), 0) << step;
    cv::Mat deep;
    faint.convertTo(deep, CV_16U, 201);
    EXPECT_EQ(fringe(converted(deep, {"blur:5", "resize:20x40"}), color * 201), 0);
}

TEST_F(Transparency, WeighsEachColorByItsAlpha) {
    const cv::Mat_<cv::Vec4b> pair({1, 2}, {{200, 0, 0, 150}, {0, 200, 0, 50}});
    const cv::Scalar mixed(150, 50, 0, 100);
    EXPECT_TRUE(equal(converted(pair, {"resize:1x1"}), {1, 1, CV_8UC4, mixed}));
    EXPECT_TRUE(equal(converted(pair, {"blur:3"}), {1, 2, CV_8UC4, mixed}));
}

TEST_F(Transparency, AnOpaqueImageGetsTheBytesOfOneWithoutAlpha) {
    const cv::Mat bgr = noise(CV_8UC3);
    cv::Mat opaque;
    cv::cvtColor(bgr, opaque, cv::COLOR_BGR2BGRA);
    for (const std::string& step : mixing_steps) {
        cv::Mat expected;
        cv::cvtColor(converted(bgr, {step}), expected, cv::COLOR_BGR2BGRA);
        const cv::Mat result = converted(opaque, {step});
        const cv::Mat inside = plane(result, 3) == 255;
        EXPECT_GT(cv::countNonZero(inside),
                  step.rfind("warp", 0) == 0 ? 200 : static_cast<int>(inside.total()) - 1)
            << step;
        EXPECT_EQ(cv::norm(result, expected, cv::NORM_INF, inside), 0) << step;
    }
}

TEST_F(Transparency, OpaqueFloatsStayExactlyOpaque) {
    const cv::Mat image(20, 20, CV_32FC4, cv::Scalar::all(1));
    EXPECT_TRUE(equal(plane(converted_as_tiff(image, {"blur:19", "box:7"}), 3), plane(image, 3)));
}

TEST_F(Transparency, TheEdgeOfAWarpedOpaqueImageFadesWithoutDarkening) {
    const cv::Mat white(20, 20, CV_8UC4, cv::Scalar::all(255));
    EXPECT_EQ(fringe(converted(white, {"warp:1,0,3.5,0,1,0", "blur:5"}), cv::Scalar::all(255)), 0);
}

TEST_F(Transparency, HiddenColorsMakeNoEdgesAndNoObjects) {
    const cv::Scalar ink(90, 120, 200, 255);
    for (const char* step : {"sobel", "laplacian", "canny:50,150", "adaptive:5,2", "threshold:otsu",
                             "equalize", "clahe:2,2", "label"}) {
        EXPECT_TRUE(equal(converted(logo(ink, {255, 255, 255, 0}), {step}), converted(logo(ink, 0), {step})))
            << step;
    }
}

TEST_F(Transparency, DarkAndLightShapesBothStandOutFromIt) {
    const cv::Mat shape = plane(logo(cv::Scalar::all(255), 0), 3);
    const cv::Mat ink = logo({0, 0, 0, 255}, {255, 255, 255, 0});
    const cv::Mat chalk = logo(cv::Scalar::all(255), {255, 255, 255, 0});
    EXPECT_TRUE(equal(converted(ink, {"threshold:otsu", "invert"}), shape));
    EXPECT_TRUE(equal(converted(ink, {"invert", "threshold:otsu"}), shape));
    EXPECT_TRUE(equal(converted(chalk, {"gray", "threshold:otsu", "open:5"}), shape));
    for (const cv::Mat& image : {ink, chalk})
        EXPECT_GT(cv::countNonZero(converted(image, {"canny:50,150"})), 40);
}

TEST_F(Transparency, OutlastsGray) {
    EXPECT_TRUE(equal(converted(logo({0, 0, 255, 99}, 0), {"gray"}), logo({76, 76, 76, 99}, 0)));
}

TEST_F(Transparency, IsNotSetForBlobsLabelsOrMasks) {
    cv::Mat squares(20, 30, CV_8UC4, cv::Scalar(255, 255, 255, 0));
    squares({2, 2, 5, 5}) = cv::Scalar(0, 0, 200, 255);
    squares({20, 10, 3, 3}) = cv::Scalar(0, 90, 0, 1);
    cv::imwrite("squares.png", squares);
    EXPECT_EQ(run("cuimg", {"--blobs", "list.csv", "squares.png", "out.png", "add:0"}).status, 0);
    const std::string table = contents("list.csv");
    EXPECT_EQ(table.substr(table.find('\n') + 1),
              "1,25,2,2,5,5,4.000,4.000,0.000\n2,9,20,10,3,3,21.000,11.000,0.000\n");

    const cv::Mat seen = plane(squares, 3) > 0;
    EXPECT_TRUE(equal(converted("squares.png", {"label"}) > 0, seen));
    EXPECT_TRUE(equal(converted(cv::Mat::zeros(20, 30, CV_8UC1), {"mask:squares.png", "invert"}), seen));
}

TEST_F(Transparency, MovesWithThePixelsInARegion) {
    const cv::Mat image = noise(CV_8UC4);
    EXPECT_TRUE(equal(converted(image, {"region:0,0,51,37", "flip:h"}), converted(image, {"flip:h"})));
    EXPECT_TRUE(equal(plane(converted(image, {"region:0,0,9,9", "gray"}), 3), plane(image, 3)));
}

}  // namespace
}  // namespace cuimg::test
