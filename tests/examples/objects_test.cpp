// The program's steps for objects, its list of blobs, and the examples of whole jobs.
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "tests/examples/program.hpp"

namespace cuimg::test {
namespace {

using Objects = ProgramTest;

cv::Mat two_patches() {
    cv::Mat image = cv::Mat::zeros(20, 30, CV_8UC3);
    image({20, 1, 4, 2}) = cv::Scalar(1, 0, 0);
    image({2, 5, 1, 10}) = cv::Scalar(0, 0, 255);
    return image;
}

constexpr const char* blob_columns = "label,area,left,top,width,height,centroid_x,centroid_y,orientation\n";

TEST_F(Objects, CannyAndContrastAreOpenCvs) {
    const cv::Mat photo = noise(CV_8UC3);
    cv::Mat gray;
    cv::Mat expected;
    cv::cvtColor(photo, gray, cv::COLOR_BGR2GRAY);
    cv::Canny(gray, expected, 200, 450);
    EXPECT_TRUE(equal(converted(photo, {"canny:200,450"}), expected));
    cv::equalizeHist(gray, expected);
    EXPECT_TRUE(equal(converted(photo, {"equalize"}), expected));
    cv::createCLAHE(2.5, {4, 4})->apply(gray, expected);
    EXPECT_TRUE(equal(converted(photo, {"clahe:2.5,4"}), expected));
    EXPECT_TRUE(refuses({"in.png", "out.png", "clahe:2,4.5"}, "whole numbers"));
    EXPECT_TRUE(refuses({"in.png", "out.png", "clahe:2,0"}, "tiles is 0x0"));
}

TEST_F(Objects, LabelsHaveSixteenBits) {
    cv::Mat expected = cv::Mat::zeros(20, 30, CV_16UC1);
    expected({20, 1, 4, 2}) = 1;
    expected({2, 5, 1, 10}) = 2;
    EXPECT_TRUE(equal(converted(two_patches(), {"label"}), expected));
    EXPECT_TRUE(refuses({"in.png", "out.png", "region:0,0,5,5", "label"}, "cannot be kept to a region"));

    cv::Mat dots = cv::repeat(cv::Mat_<uchar>({2, 2}, {255, 0, 0, 0}), 256, 256);
    cv::imwrite("dots.png", dots);
    EXPECT_TRUE(refuses({"dots.png", "out.png", "label"}, "more than 65535 patches"));
    EXPECT_TRUE(refuses({"dots.png", "out.png", "label", "erode:3", "label"}, "more than 65535 patches"));
    dots.at<uchar>(0, 0) = 0;
    EXPECT_EQ(converted(dots, {"label"}).at<ushort>(510, 510), 65535);
}

TEST_F(Objects, BlobsAreListed) {
    cv::imwrite("in.png", two_patches());
    const std::string lines = "1,8,20,1,4,2,21.500,1.500,0.000\n2,10,2,5,1,10,2.000,9.500,90.000\n";
    for (const char* step : {"label", "add:0"}) {
        EXPECT_EQ(run("cuimg", {"--blobs", "list.csv", "in.png", "out.png", step}).status, 0);
        EXPECT_EQ(contents("list.csv"), blob_columns + lines);
    }

    cv::imwrite("dots.png", cv::repeat(cv::Mat_<uchar>({2, 2}, {255, 0, 0, 0}), 100, 100));
    run("cuimg", {"--blobs", "list.csv", "dots.png", "out.png", "add:0"});
    EXPECT_NE(contents("list.csv").find("\n10000,1,198,198,"), std::string::npos);
}

TEST_F(Objects, AFoldersBlobsNameTheirFiles) {
    std::filesystem::create_directory("frames");
    cv::imwrite("frames/a, \"b\".png", two_patches()({0, 0, 10, 20}));
    EXPECT_EQ(run("cuimg", {"--blobs", "list.csv", "frames", "found", "label"}).status, 0);
    EXPECT_EQ(contents("list.csv"), std::string("file,") + blob_columns +
                                        "\"a, \"\"b\"\".png\",1,10,2,5,1,10,2.000,9.500,90.000\n");
}

TEST_F(Objects, AFileNameIsNoSpreadsheetFormula) {
    std::filesystem::create_directory("frames");
    cv::imwrite("frames/=1+1.png", two_patches());
    EXPECT_EQ(run("cuimg", {"--blobs", "list.csv", "frames", "found", "label"}).status, 0);
    EXPECT_TRUE(has(contents("list.csv"), "\n\"./=1+1.png\",1,8,"));
}

TEST_F(Objects, AListThatCannotBeWrittenLeavesTheOutputAlone) {
    cv::imwrite("in.png", two_patches());
    EXPECT_TRUE(
        refuses({"in.png", "out.png", "label", "--blobs", "lost/list.csv"}, "its folder does not exist"));
    EXPECT_TRUE(refuses({"in.png", "out.png", "label", "--blobs", "in.png"}, "an image's name"));
    EXPECT_TRUE(refuses({"in.png", "out.png", "blur:4", "--blobs", "list.csv"}, "odd sides"));
    EXPECT_FALSE(std::filesystem::exists("list.csv"));
}

TEST_F(Objects, InspectListsAndDrawsTheParts) {
    EXPECT_EQ(run("inspect", {"belt.png"}).out.rfind("24 parts\n", 0), 0U);
    cv::Mat photo(200, 300, CV_8UC1, cv::Scalar(40));
    photo({100, 60, 40, 30}) = 200;
    cv::imwrite("photo.png", photo);
    EXPECT_NE(run("inspect", {"found.png", "photo.png"}).out.find("1 parts\n"), std::string::npos);
    EXPECT_EQ(cv::imread("found.png").at<cv::Vec3b>(60, 300 + 120), cv::Vec3b(0, 0, 255));
}

TEST_F(Objects, EachRecipeShowsItsResultBesideThePhoto) {
    cv::imwrite("photo.png", noise(CV_8UC3));
    for (const char* example : {"camera", "lanes", "classifier"}) {
        EXPECT_EQ(run(example, {"generated.png"}).status, 0) << example;
        EXPECT_EQ(run(example, {"shown.png", "photo.png"}).status, 0) << example;
        EXPECT_GT(cv::imread("shown.png").cols, cv::imread("photo.png").cols) << example;
        EXPECT_NE(run(example, {}).err.find("usage"), std::string::npos);
    }
}

}  // namespace
}  // namespace cuimg::test
