// The whole jobs of examples/recipes, against OpenCV or a plain reference.
#include <cuimg/opencv.hpp>
#include <opencv2/imgproc.hpp>

#include "examples/recipes/camera.hpp"
#include "examples/recipes/classifier.hpp"
#include "examples/recipes/inspection.hpp"
#include "examples/recipes/lanes.hpp"
#include "tests/support/geometry_check.hpp"
#include "tests/support/mat_check.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Recipes);

constexpr Size frame_size{640, 360};

// Noise that changes over so many pixels.
cv::Mat smooth_frame(int type, int pixels, double least, double greatest) {
    cv::Mat small(frame_size.height / pixels, frame_size.width / pixels, type);
    cv::RNG(pixels).fill(small, cv::RNG::UNIFORM, least, greatest);
    cv::Mat frame;
    cv::resize(small, frame, {frame_size.width, frame_size.height});
    return frame;
}

// OpenCV rounds a map's coordinates to 1/32, and takes chroma from one pixel of four, so the frame is smooth.
TEST_P(Recipes, TheCameraIsOpenCvs) {
    const cv::Mat luma = smooth_frame(CV_8UC1, 20, 60, 190);
    cv::Mat chroma = smooth_frame(CV_8UC2, 60, 110, 146);
    cv::resize(chroma, chroma, {luma.cols / 2, luma.rows});
    cv::Mat yuyv;
    cv::merge(std::vector{luma, chroma.reshape(1)}, yuyv);

    const Calibration lens = recipes::lens_of(frame_size);
    cv::Mat lens_map(luma.size(), CV_32FC2);
    const auto& k = lens.camera_matrix.rows;
    lens_map.forEach<cv::Vec2f>([&](cv::Vec2f& place, const int* row_and_column) {
        const cv::Point2d ray((row_and_column[1] - k[0][2]) / k[0][0],
                              (row_and_column[0] - k[1][2]) / k[1][1]);
        const double gain = 1 + ray.dot(ray) * (lens.coefficients[0] + ray.dot(ray) * lens.coefficients[1]);
        place = cv::Vec2d(ray.x * gain * k[0][0] + k[0][2], ray.y * gain * k[1][1] + k[1][2]);
    });
    cv::Mat rgb;
    cv::Mat i420;
    cv::cvtColor(yuyv, rgb, cv::COLOR_YUV2RGB_YUYV);
    cv::remap(rgb.clone(), rgb, lens_map, cv::noArray(), cv::INTER_LINEAR);
    cv::rotate(rgb.clone(), rgb, cv::ROTATE_90_CLOCKWISE);
    const Scalar& gains = recipes::white_balance;
    cv::multiply(rgb, cv::Scalar(gains[0], gains[1], gains[2]), rgb);
    cv::cvtColor(rgb, i420, cv::COLOR_RGB2YUV_I420);
    const cv::Mat planes = i420.rowRange(rgb.rows, i420.rows).reshape(1, rgb.rows);
    cv::merge(std::vector{planes.rowRange(0, rgb.rows / 2), planes.rowRange(rgb.rows / 2, rgb.rows)}, chroma);

    const Image map = recipes::upright_map(frame_size, memory());
    Image out_luma({rgb.cols, rgb.rows}, u8c1, memory());
    Image out_chroma(chroma_size(out_luma.size()), {Type::u8, 2}, memory());
    recipes::camera_to_encoder().run({mat_in(memory(), yuyv), map}, {out_luma, out_chroma});
    EXPECT_TRUE(is_within(2, out_luma, i420.rowRange(0, rgb.rows)));
    EXPECT_TRUE(is_within(2, out_chroma, chroma));
}

// A coordinate that is 1/64 off changes a white edge on black by up to 4 along each axis.
TEST_P(Recipes, TheLanesAreOpenCvs) {
    const cv::Mat frame = smooth_frame(CV_8UC3, 5, 0, 256);
    cv::Mat expected;
    cv::cvtColor(frame, expected, cv::COLOR_BGR2GRAY);
    cv::GaussianBlur(expected, expected, {5, 5}, 0);
    cv::Canny(expected.clone(), expected, recipes::marking_thresholds.low, recipes::marking_thresholds.high);
    const Homography view = recipes::birds_eye_view(frame_size);
    cv::warpPerspective(expected.clone(), expected, cv::Matx33d(&view.rows[0][0]), frame.size());
    ASSERT_GT(cv::mean(expected)[0], 10);

    Image edges(frame_size, u8c1, memory());
    recipes::lane_edges(frame_size).run(mat_in(memory(), frame), edges);
    EXPECT_TRUE(is_within(8, edges, expected));
}

// Pillow's bilinear resize along the rows, for an image that shrinks.
cv::Mat shrunk_as_by_pillow(const cv::Mat& image, int width) {
    const double scale = 1.0 * image.cols / width;
    cv::Mat result(image.rows, width, CV_8UC3);
    result.forEach<cv::Vec3b>([&](cv::Vec3b& pixel, const int* place) {
        const double centre = (place[1] + 0.5) * scale;
        const cv::Range taps(std::max(static_cast<int>(std::lround(centre - scale)), 0),
                             std::min(static_cast<int>(std::lround(centre + scale)), image.cols));
        const auto weight = [&](int x) {
            return std::max(1 - std::abs((x - centre + 0.5) * (1 / scale)), 0.0);
        };
        double total = 0;
        for (int x = taps.start; x < taps.end; ++x) total += weight(x);
        for (int c = 0; c < 3; ++c) {
            long sum = 1 << 21;
            for (int x = taps.start; x < taps.end; ++x)
                sum += std::lround(weight(x) / total * (1 << 22)) * image.at<cv::Vec3b>(place[0], x)[c];
            pixel[c] = cv::saturate_cast<uchar>(static_cast<int>(sum >> 22));
        }
    });
    return result;
}

TEST_P(Recipes, TheClassifiersInputIsTorchvisions) {
    const cv::Mat frame = smooth_frame(CV_8UC3, 1, 0, 256);
    // Resize(256) makes it 455x256, and CenterCrop rounds 115.5 to even.
    const cv::Mat resized = shrunk_as_by_pillow(shrunk_as_by_pillow(frame, 455).t(), 256).t();
    const cv::Mat crop = resized({116, 16, 224, 224});
    const Picture expected = picture_from({224, 3 * 224}, f32c1, [&](int x, int y, int /*c*/) {
        const int plane = y / 224;
        return (crop.at<cv::Vec3b>(y % 224, x)[2 - plane] / 255.0 - imagenet_normalization.mean[plane]) /
               imagenet_normalization.deviation[plane];
    });
    Image item(expected.size, f32c1, memory());
    recipes::classifier_input().run(mat_in(memory(), frame), item);
    EXPECT_TRUE(same(Picture::read(item), expected, {1e-6}));
}

TEST_P(Recipes, TheOverlayIsOpenCvs) {
    const cv::Mat frame = smooth_frame(CV_8UC3, 1, 0, 256);
    cv::Mat classes(frame.rows / 8, frame.cols / 8, CV_8UC1);
    cv::RNG(1).fill(classes, cv::RNG::UNIFORM, 0, 6);
    cv::Mat large;
    cv::resize(classes, large, frame.size(), 0, 0, cv::INTER_NEAREST);
    cv::Mat expected(frame.size(), CV_8UC3);
    int index = 0;
    for (const Scalar& color : recipes::class_colors().colors)
        expected.setTo(cv::Scalar(color[0], color[1], color[2]), large == index++);
    cv::addWeighted(expected, 0.5, frame, 0.5, 0, expected);

    Image shown(frame_size, u8c3, memory());
    recipes::segmentation_overlay().run({mat_in(memory(), frame), mat_in(memory(), classes)}, shown);
    EXPECT_TRUE(is_within(0, shown, expected));
}

TEST_P(Recipes, TheInspectionFindsOpenCvsParts) {
    const cv::Mat raw = smooth_frame(CV_16UC1, 20, 100, 3000) + smooth_frame(CV_16UC1, 1, 0, 300);
    const cv::Mat dark = smooth_frame(CV_16UC1, 2, 50, 80);
    const cv::Mat gain = smooth_frame(CV_32FC1, 90, 0.06, 0.08);
    cv::Mat expected;
    cv::subtract(raw, dark, expected, cv::noArray(), CV_32F);
    cv::Mat(expected.mul(gain)).convertTo(expected, CV_8U);
    cv::cvtColor(expected.clone(), expected, cv::COLOR_BayerBG2RGB);
    cv::cvtColor(expected.clone(), expected, cv::COLOR_RGB2GRAY);
    cv::medianBlur(expected, expected, 3);
    cv::adaptiveThreshold(expected, expected, 255, cv::ADAPTIVE_THRESH_MEAN_C, cv::THRESH_BINARY,
                          recipes::part_level.window.width, recipes::part_level.offset);
    cv::morphologyEx(expected, expected, cv::MORPH_OPEN,
                     cv::Mat::ones(recipes::speck_side, recipes::speck_side, CV_8U));

    Image mask(frame_size, u8c1, memory());
    recipes::parts_mask().run({mat_in(memory(), raw), mat_in(memory(), dark), mat_in(memory(), gain)}, mask);
    EXPECT_TRUE(is_within(0, mask, expected));

    cv::Mat labels;
    cv::Mat statistics;
    cv::Mat centroids;
    const int count =
        cv::connectedComponentsWithStats(expected, labels, statistics, centroids, 8, CV_32S, cv::CCL_WU);
    std::vector<std::tuple<std::int64_t, double, double>> theirs;
    for (int label = 1; label < count; ++label) {
        const int area = statistics.at<int>(label, cv::CC_STAT_AREA);
        if (area >= recipes::part_areas.least)
            theirs.emplace_back(area, centroids.at<double>(label, 0), centroids.at<double>(label, 1));
    }
    decltype(theirs) ours;
    for (const Blob& blob : find_blobs(mask, BlobRoom{count}, recipes::part_areas).list)
        ours.emplace_back(blob.area, blob.centroid.x, blob.centroid.y);
    ASSERT_GT(theirs.size(), 10U);
    EXPECT_EQ(ours, theirs);
}

}  // namespace
}  // namespace cuimg::test
