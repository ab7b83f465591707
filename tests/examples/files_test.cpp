// The files that people really have.
#include <opencv2/imgcodecs.hpp>

#include <fstream>

#include "tests/examples/program.hpp"

namespace cuimg::test {
namespace {

namespace fs = std::filesystem;

using namespace std::string_literals;

using Files = ProgramTest;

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
    EXPECT_TRUE(equal(as_read(fixture("gray_alpha.tiff")), as_read(fixture("gray_alpha.png"))));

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

TEST_F(Files, APngOrAWebpComesOutUpright) {
    const cv::Mat expected = cv::imread(fixture("expected-turned.png.png"));
    EXPECT_TRUE(equal(as_read(fixture("turned.png")), expected));
    EXPECT_TRUE(equal(as_read(fixture("turned.webp")), expected));
}

TEST_F(Files, NetpbmKeepsWhiteWhiteAndRedRed) {
    const cv::Mat_<std::uint16_t> deep({1, 3}, {0, 21845, 65535});
    EXPECT_TRUE(equal(as_read(save("a.pgm", "P5\n# 10 bits\n3 1\n1023\n\0\0\1\x55\3\xFF"s)), deep));
    EXPECT_TRUE(equal(as_read(save("a.pgm", "P2 3 1 1023 0 341 1023\n")), deep));
    const cv::Mat_<std::uint8_t> shallow({1, 3}, {0, 85, 255});
    EXPECT_TRUE(equal(as_read(save("a.pgm", "P5 3 1 15\n\0\5\x0F"s)), shallow));
    EXPECT_TRUE(equal(as_read(save("a.pgm", "P2 3 1 15 0 5 15\n")), shallow));

    const auto pam = [](const std::string& depth_and_type, const std::string& samples) {
        return as_read(save(
            "a.pam", "P7\nWIDTH 1\nHEIGHT 1\nMAXVAL 255\nDEPTH " + depth_and_type + "\nENDHDR\n" + samples));
    };
    EXPECT_TRUE(equal(pam("3\nTUPLTYPE RGB", "\1\2\3"), {1, 1, CV_8UC3, cv::Scalar(3, 2, 1)}));
    EXPECT_TRUE(equal(pam("4\nTUPLTYPE RGB_ALPHA", "\1\2\3\4"), {1, 1, CV_8UC4, cv::Scalar(3, 2, 1, 4)}));
    EXPECT_TRUE(equal(pam("2\nTUPLTYPE GRAYSCALE_ALPHA", "\1\2"), {1, 1, CV_8UC4, cv::Scalar(1, 1, 1, 2)}));
}

TEST_F(Files, ARunLengthBmpWithPaddedRowsIsNotSheared) {
    EXPECT_TRUE(equal(as_read(fixture("padded_runs.bmp")), as_read(fixture("palette.png"))));
}

TEST_F(Files, AWebpKeepsTheColorsOfTransparentPixels) {
    cv::Mat image = noise(CV_8UC4);
    image.rowRange(5, 20) &= cv::Scalar(255, 255, 255, 0);
    cv::imwrite("in.png", image);
    ASSERT_EQ(run("cuimg", {"in.png", "out.webp", "add:0"}).status, 0);
    EXPECT_TRUE(equal(as_read("out.webp"), image));
}

TEST_F(Files, AnimationsAreRefused) {
    for (const char* name : {"animated.png", "animated.webp"})
        EXPECT_TRUE(refuses({fixture(name), "out.png", "add:0"}, "it is an animation")) << name;
}

TEST_F(Files, APaddedJpegIsReadAndADamagedOneRefused) {
    cv::imwrite("whole.jpg", noise(CV_8UC3));
    const std::string whole = contents("whole.jpg");
    const auto with = [&](std::size_t place, const std::string& extra) {
        return std::string(whole).insert(place, extra);
    };
    const std::string padded_header = with(whole.find("\xFF\xDB"), "pad");
    EXPECT_TRUE(equal(as_read(save("a.jpg", padded_header)), cv::imread("whole.jpg")));
    EXPECT_TRUE(equal(as_read(save("a.jpg", with(whole.size() - 2, std::string(200, '\0')))),
                      cv::imread("whole.jpg")));

    const auto refused = [](const std::string& bytes, const char* cause) {
        return refuses({save("a.jpg", bytes), "out.png", "add:0"}, cause);
    };
    EXPECT_TRUE(refused(padded_header.substr(0, whole.size() - 200), "it is cut short"));
    EXPECT_TRUE(refused(std::string(whole).erase(whole.size() - 700, 500), "it is damaged"));
    EXPECT_TRUE(refused(std::string(padded_header).erase(whole.size() - 700, 500), "it is damaged"));
    EXPECT_TRUE(refused(with(whole.size() - 700, std::string(500, 'x')), "it is damaged"));
}

TEST_F(Files, AJpegHasOpenCvsPixelsAndBytes) {
    for (const int type : {CV_8UC1, CV_8UC3}) {
        const cv::Mat image = noise(type);
        cv::imwrite("in.png", image);
        cv::imwrite("expected.jpg", image);
        ASSERT_EQ(run("cuimg", {"in.png", "out.jpg", "add:0"}).status, 0);
        EXPECT_EQ(contents("out.jpg"), contents("expected.jpg"));
        cv::imwrite("progressive.jpg", image, {cv::IMWRITE_JPEG_PROGRESSIVE, 1});
        EXPECT_TRUE(equal(as_read("progressive.jpg"), cv::imread("progressive.jpg", cv::IMREAD_ANYCOLOR)));
    }
    EXPECT_TRUE(equal(as_read(fixture("cmyk.jpg")), cv::imread(fixture("cmyk.jpg"))));
}

TEST_F(Files, APhotoIsUprightEvenIfOtherDataComesBeforeItsExif) {
    const std::string xmp = "\xFF\xE1\0\x1Fhttp://ns.adobe.com/xap/1.0/\0"s;
    EXPECT_TRUE(equal(as_read(save("a.jpg", contents(fixture("phone.jpg")).insert(2, xmp))),
                      as_read(fixture("phone.jpg"))));
}

TEST_F(Files, WithFaultyMetadataAreReadWithoutAWord) {
    const cv::Mat image = noise(CV_8UC3);
    cv::imwrite("good.png", image);
    const std::string text_with_a_wrong_checksum = "\0\0\0\3tEXta\0b\0\0\0\0"s;
    EXPECT_TRUE(
        equal(as_read(save("a.png", contents("good.png").insert(33, text_with_a_wrong_checksum))), image));
    cv::imwrite("good.jpg", image);
    for (const std::string& segment : {"\xFF\xE1\0\x10"
                                       "Exif\0\0II*\0\xFF\xFF\0\0"s,
                                       "\xFF\xE2\0\x12ICC_PROFILE\0\7\2ab"s})
        EXPECT_TRUE(
            equal(as_read(save("a.jpg", contents("good.jpg").insert(2, segment))), cv::imread("good.jpg")));
}

TEST_F(Files, ThatCannotBeReadAreRefused) {
    std::ofstream("empty.png").close();
    std::ofstream("text.png") << "not an image";
    EXPECT_TRUE(refuses({"missing.png", "out.png", "gray"}, "cannot read 'missing.png': No such file"));
    EXPECT_TRUE(refuses({"empty.png", "out.png", "add:./"}, "it is a folder"));
    EXPECT_TRUE(refuses({"empty.png", "out.png", "gray"}, "it is empty"));
    EXPECT_TRUE(refuses({"text.png", "out.png", "gray"}, "not a JPEG, PNG"));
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
    cv::imwrite("in.png", image);
    cv::imwrite("real.png", image);
    fs::permissions("real.png", fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink("real.png", "link.png");
    ASSERT_EQ(run("cuimg", {"in.png", "link.png", "invert"}).status, 0);
    EXPECT_TRUE(fs::is_symlink("link.png"));
    EXPECT_TRUE(equal(cv::imread("real.png", cv::IMREAD_UNCHANGED), ~image));
    EXPECT_EQ(fs::status("real.png").permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

}  // namespace
}  // namespace cuimg::test
