// The files that people really have.
#include <opencv2/imgcodecs.hpp>

#include <fstream>

#include "tests/examples/program.hpp"

namespace cuimg::test {
namespace {

namespace fs = std::filesystem;

class Files : public ProgramTest {
protected:
    static cv::Mat as_read(const std::string& path) { return converted(path, {"invert", "invert"}); }
};

TEST_F(Files, GoThroughEveryLosslessFormat) {
    const std::vector<std::pair<std::string, int>> cases{
        {"png", CV_8UC4},   {"PNG", CV_16UC4}, {"bmp", CV_8UC3}, {"BMP", CV_8UC1},
        {"tiff", CV_16UC3}, {"TIF", CV_8UC4},  {"webp", CV_8UC4}};
    fs::create_directory("mes été");
    for (const auto& [extension, type] : cases) {
        const cv::Mat image = noise(type);
        const std::string path = "mes été/l'île 1." + extension;
        cv::imwrite("in.png", image);
        ASSERT_EQ(run("cuimg", {"in.png", path, "invert"}).status, 0) << extension;
        EXPECT_TRUE(equal(converted(path, {"invert"}), image)) << extension;
    }
}

TEST_F(Files, FloatTiffsStayExact) {
    const cv::Mat image(2, 2, CV_32FC3, cv::Scalar(0.125, 0.3125, 0.75));
    cv::imwrite("in.tiff", image, {cv::IMWRITE_TIFF_COMPRESSION, 1});
    ASSERT_EQ(run("cuimg", {"in.tiff", "out.tiff", "invert"}).status, 0);
    EXPECT_TRUE(equal(cv::imread("out.tiff", cv::IMREAD_UNCHANGED), cv::Scalar::all(1) - image));
}

TEST_F(Files, KeepTheirColorsAndAlphaHoweverStored) {
    const cv::Mat_<cv::Vec4b> color({2, 3}, {{0, 0, 255, 255},
                                             {0, 255, 0, 128},
                                             {255, 0, 0, 0},
                                             {30, 20, 10, 1},
                                             {128, 128, 128, 255},
                                             {50, 100, 200, 77}});
    EXPECT_TRUE(equal(as_read(fixture("straight_alpha.tiff")), color));
    EXPECT_TRUE(equal(as_read(fixture("palette_alpha.png")), color));
    EXPECT_EQ(as_read(fixture("palette.png")).at<cv::Vec3b>(1, 2), cv::Vec3b(50, 100, 200));
    EXPECT_EQ(as_read(fixture("gray_alpha.png")).at<cv::Vec4b>(1, 2), cv::Vec4b(250, 250, 250, 77));

    const cv::Mat keyed = as_read(fixture("gray_key.png"));
    EXPECT_EQ(keyed.at<cv::Vec4b>(0, 1), cv::Vec4b(50, 50, 50, 255));
    EXPECT_EQ(keyed.at<cv::Vec4b>(0, 2), cv::Vec4b(100, 100, 100, 0));
}

// It is stored with its white half on the left, and is to be turned clockwise.
TEST_F(Files, APhonesJpegComesOutUpright) {
    cv::Mat expected(32, 16, CV_8UC1, cv::Scalar(0));
    expected.rowRange(0, 16) = 255;
    EXPECT_TRUE(equal(converted(fixture("phone.jpg"), {"gray", "threshold:128"}), expected));
}

TEST_F(Files, ThatCannotBeReadAreRefused) {
    std::ofstream("empty.png").close();
    std::ofstream("text.png") << "not an image";
    EXPECT_TRUE(refuses({"missing.png", "out.png", "gray"}, "cannot read 'missing.png': No such file"));
    EXPECT_TRUE(refuses({"empty.png", "out.png", "add:./"}, "it is a folder"));
    EXPECT_TRUE(refuses({"empty.png", "out.png", "gray"}, "it is empty"));
    EXPECT_TRUE(refuses({"text.png", "out.png", "gray"}, "not a JPEG, PNG"));
    EXPECT_TRUE(
        refuses({fixture("gray_alpha.tiff"), "out.png", "invert"}, "alpha can be read only beside RGB"));
    for (const std::string path : {"cut.jpg", "cut.png", "cut.bmp", "cut.tiff", "cut.webp"}) {
        cv::imwrite(path, noise(CV_8UC3));
        fs::resize_file(path, fs::file_size(path) / 2);
        EXPECT_TRUE(refuses({path, "out.png", "gray"}, "cannot read '" + path + "'"));
    }
}

TEST_F(Files, ThatCannotHoldTheResultAreRefused) {
    cv::imwrite("alpha.png", noise(CV_8UC4));
    cv::imwrite("wide.png", cv::Mat::zeros(1, 20000, CV_8UC1));
    EXPECT_TRUE(refuses({"alpha.png", "out.jpg", "hsv:degrees"}, "JPEG cannot hold 16-bit samples"));
    EXPECT_TRUE(refuses({"alpha.png", "out.jpg", "invert"}, "JPEG cannot hold transparency"));
    EXPECT_TRUE(refuses({"wide.png", "out.webp", "invert"}, "WebP cannot hold more than 16383"));
    EXPECT_TRUE(refuses({"alpha.png", "out.txt", "invert"}, "its extension must be"));
    EXPECT_TRUE(refuses({"alpha.png", "nowhere/out.png", "invert"}, "its folder does not exist"));
}

TEST_F(Files, AnOpaqueImageFitsInAJpeg) {
    cv::imwrite("opaque.png", cv::Mat(8, 8, CV_8UC4, cv::Scalar::all(255)));
    ASSERT_EQ(run("cuimg", {"opaque.png", "out.JPG", "invert"}).status, 0);
    EXPECT_TRUE(equal(cv::imread("out.JPG"), cv::Mat::zeros(8, 8, CV_8UC3)));
}

TEST_F(Files, AreReplacedThroughLinksAndKeepTheirPermissions) {
    const cv::Mat image = noise(CV_8UC1);
    cv::imwrite("real.png", image);
    fs::permissions("real.png", fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink("real.png", "link.png");
    ASSERT_EQ(run("cuimg", {"link.png", "link.png", "invert"}).status, 0);
    EXPECT_TRUE(fs::is_symlink("link.png"));
    EXPECT_TRUE(equal(cv::imread("real.png", cv::IMREAD_UNCHANGED), ~image));
    EXPECT_EQ(fs::status("real.png").permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

}  // namespace
}  // namespace cuimg::test
