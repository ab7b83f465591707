// OpenCV as the reference for Canny, contrast and components.
#include <cuimg/opencv.hpp>
#include <opencv2/imgproc.hpp>

#include "tests/support/masks.hpp"
#include "tests/support/mat_check.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(OpenCvObjects);

cv::Mat blurred_noise(cv::Size size) {
    cv::Mat mat(size, CV_8UC1);
    cv::RNG(1).fill(mat, cv::RNG::UNIFORM, 0, 256);
    cv::GaussianBlur(mat, mat, {5, 5}, 0);
    return mat;
}

TEST_P(OpenCvObjects, CannyIsEqual) {
    const cv::Mat gray = blurred_noise({451, 267});
    cv::Mat dx;
    cv::Mat dy;
    cv::Scharr(gray, dx, CV_16S, 1, 0);
    cv::Scharr(gray, dy, CV_16S, 0, 1);
    Image edges({gray.cols, gray.rows}, u8c1, memory());
    cv::Mat expected;
    for (const Norm norm : {Norm::l1, Norm::l2}) {
        for (const CannyThresholds t : {CannyThresholds{50, 150}, {120.7, 30.2}, {-5, 0}, {80, 1e6}}) {
            cv::Canny(gray, expected, t.low, t.high, 3, norm == Norm::l2);
            canny(mat_in(memory(), gray), edges, t, norm);
            EXPECT_TRUE(equals(edges, expected)) << t.low;
            cv::Canny(gray, expected, 12 * t.low, 12 * t.high, 5, norm == Norm::l2);
            canny(mat_in(memory(), gray), edges, {12 * t.low, 12 * t.high}, {norm, Aperture::five});
            EXPECT_TRUE(equals(edges, expected)) << t.low;
            cv::Canny(dx, dy, expected, 4 * t.low, 4 * t.high, norm == Norm::l2);
            canny(mat_in(memory(), dx), mat_in(memory(), dy), edges, {4 * t.low, 4 * t.high}, norm);
            EXPECT_TRUE(equals(edges, expected)) << t.low;
        }
    }
}

TEST_P(OpenCvObjects, HysteresisFollowsAFaintBandOnEveryRunAndOnTwoStreams) {
    constexpr int side = 2048;
    constexpr int band = 4;
    cv::Mat gray = cv::Mat::zeros(side, side, CV_8UC1);
    const cv::Rect inner(band, band, side - 2 * band, side - 2 * band);
    resize(winding_mask({inner.width / band, inner.height / band}).in(Memory::host), view_of(gray(inner)),
           Interpolation::nearest);
    gray.setTo(20, gray);
    gray(cv::Rect(band, band, band, band)).setTo(60);
    cv::Mat expected;
    cv::Canny(gray, expected, 50, 150);
    ASSERT_GT(cv::countNonZero(expected.rowRange(side - 100, side)), 10000);

    const Image src = mat_in(memory(), gray);
    std::array<std::optional<Stream>, 2> streams;
    std::array<Image, 2> edges{Image(src.size(), u8c1, memory()), Image(src.size(), u8c1, memory())};
    if (backend() == Backend::gpu) streams = {Stream(), Stream()};
    const auto stream = [&](int i) { return streams.at(i) ? StreamRef(*streams.at(i)) : StreamRef(); };
    for (int run = 0; run < 10; ++run) {
        for (int i = 0; i < 2; ++i) canny(src, edges.at(i), {50, 150}, stream(i));
        for (int i = 0; i < 2; ++i) {
            cv::Mat actual(side, side, CV_8UC1);
            copy(edges.at(i), view_of(actual), stream(i));
            EXPECT_EQ(cv::countNonZero(actual != expected), 0);
        }
    }
}

TEST_P(OpenCvObjects, EqualisingAndClaheAreEqual) {
    for (const cv::Size size : {cv::Size(640, 480), cv::Size(640, 267), cv::Size(451, 267), cv::Size(5, 3)}) {
        const cv::Mat gray = blurred_noise(size);
        Image result({size.width, size.height}, u8c1, memory());
        cv::Mat expected;
        cv::equalizeHist(gray, expected);
        equalize(mat_in(memory(), gray), result);
        EXPECT_TRUE(equals(result, expected));
        for (const LocalContrast c :
             {LocalContrast{}, {2, {8, 8}}, {0, {3, 5}}, {0.1, {1, 1}}, {3.7, {32, 7}}}) {
            cv::createCLAHE(c.clip_limit, {c.tiles.width, c.tiles.height})->apply(gray, expected);
            clahe(mat_in(memory(), gray), result, c);
            EXPECT_TRUE(equals(result, expected)) << size << ", limit " << c.clip_limit;
        }
    }
}

TEST_P(OpenCvObjects, LabelsAreWus) {
    const cv::Mat mask = blurred_noise({451, 267}) > 135;
    Image labels({mask.cols, mask.rows}, {Type::s32, 1}, memory());
    for (const int neighbors : {4, 8}) {
        cv::Mat expected;
        cv::connectedComponents(mask, expected, neighbors, CV_32S, cv::CCL_WU);
        label_components(mat_in(memory(), mask), labels,
                         neighbors == 4 ? Connectivity::four : Connectivity::eight);
        EXPECT_TRUE(equals(labels, expected));
    }
}

}  // namespace
}  // namespace cuimg::test
