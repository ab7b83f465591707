// OpenCV as an outside reference, and the views of its matrices.
#include <cuimg/opencv.hpp>
#include <opencv2/core/cuda.hpp>
#include <opencv2/imgproc.hpp>

#include "tests/support/all_colors.hpp"
#include "tests/support/backend.hpp"
#include "tests/support/samples.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(OpenCv);

cv::Mat random_mat(int type, cv::Size size = {451, 67}) {
    cv::Mat mat(size, type);
    cv::RNG(1).fill(mat, cv::RNG::UNIFORM, 0, 256);
    return mat;
}

Image placed(Memory memory, const cv::Mat& mat) {
    return memory == Memory::device ? upload(view_of(mat)) : download(view_of(mat));
}

// The largest difference between OpenCV's result and that of `operation(src, dst)`.
template <class Operation>
double distance(Memory memory, const cv::Mat& src, const cv::Mat& expected, Operation operation) {
    cv::Mat actual(expected.size(), expected.type());
    copy(computed_in(memory, view_of(src), view_of(expected).format(), operation), view_of(actual));
    return cv::norm(actual, expected, cv::NORM_INF);
}

TEST_P(OpenCv, GrayAndHsvAreEqualOnAllColors) {
    Image image = all_colors();
    const cv::Mat colors(image.height(), image.width(), CV_8UC3, image.data());
    const auto converted = [&](int code) {
        cv::Mat result;
        cv::cvtColor(colors, result, code);
        return result;
    };
    for (const ChannelOrder order : {ChannelOrder::bgr, ChannelOrder::rgb}) {
        const bool bgr = order == ChannelOrder::bgr;
        EXPECT_EQ(0, distance(memory(), colors, converted(bgr ? cv::COLOR_BGR2GRAY : cv::COLOR_RGB2GRAY),
                              [&](auto& src, auto& dst) { to_gray(src, dst, order); }));
        EXPECT_EQ(0, distance(memory(), colors, converted(bgr ? cv::COLOR_BGR2HSV : cv::COLOR_RGB2HSV),
                              [&](auto& src, auto& dst) { to_hsv(src, dst, order, HueRange::half); }));
        EXPECT_EQ(0,
                  distance(memory(), colors, converted(bgr ? cv::COLOR_BGR2HSV_FULL : cv::COLOR_RGB2HSV_FULL),
                           [&](auto& src, auto& dst) { to_hsv(src, dst, order, HueRange::full); }));
    }
}

TEST_P(OpenCv, ResizeSamplesAtTheSamePlaces) {
    const cv::Mat photo = random_mat(CV_8UC3);
    const Image src = placed(memory(), photo);
    const auto difference = [&](cv::Size size, Interpolation ours, cv::InterpolationFlags theirs) {
        Image dst({size.width, size.height}, u8c3, memory());
        resize(src, dst, ours);
        cv::Mat actual(size, CV_8UC3);
        cv::Mat expected;
        copy(dst, view_of(actual));
        cv::resize(photo, expected, size, 0, 0, theirs);
        return cv::norm(actual, expected, cv::NORM_INF);
    };
    for (int width = 1; width < 1000; width += 7) {
        const cv::Size size{width, 1 + width / 7};
        EXPECT_EQ(difference(size, Interpolation::nearest, cv::INTER_NEAREST), 0) << size;
        EXPECT_LE(difference(size, Interpolation::bilinear, cv::INTER_LINEAR), 1) << size;
        EXPECT_LE(difference(size, Interpolation::cubic, cv::INTER_CUBIC), 1) << size;
        EXPECT_LE(difference(size, Interpolation::lanczos, cv::INTER_LANCZOS4), 1) << size;
        if (width > photo.cols) continue;
        EXPECT_LE(difference(size, Interpolation::area, cv::INTER_AREA), 1) << size;
    }
}

// OpenCV names a pattern by the second row's second and third pixels.
TEST_P(OpenCv, BilinearDemosaicIsEqual) {
    const std::array<std::pair<BayerPattern, int>, 4> patterns{{{BayerPattern::rggb, cv::COLOR_BayerBG2BGR},
                                                                {BayerPattern::bggr, cv::COLOR_BayerRG2BGR},
                                                                {BayerPattern::grbg, cv::COLOR_BayerGB2BGR},
                                                                {BayerPattern::gbrg, cv::COLOR_BayerGR2BGR}}};
    for (const cv::Mat& raw : {random_mat(CV_8UC1), random_mat(CV_16UC1)}) {
        for (const auto& pattern : patterns) {
            cv::Mat expected;
            cv::cvtColor(raw, expected, pattern.second);
            EXPECT_EQ(0, distance(memory(), raw, expected, [&](auto& src, auto& dst) {
                          demosaic(src, dst, pattern.first, ChannelOrder::bgr);
                      }));
        }
    }
}

TEST(OpenCvGeometry, SizesAndRectanglesConvert) {
    EXPECT_EQ(from_cv(cv::Size(3, 4)), (Size{3, 4}));
    EXPECT_EQ(from_cv(cv::Rect(1, 2, 3, 4)), (Rect{1, 2, 3, 4}));
    EXPECT_EQ(to_cv<cv::Size>(Size{3, 4}), cv::Size(3, 4));
    EXPECT_EQ(to_cv<cv::Rect>(Rect{1, 2, 3, 4}), cv::Rect(1, 2, 3, 4));
}

TEST_P(OpenCv, Nv12IsWithinOne) {
    constexpr YuvEncoding video{YuvMatrix::bt601, YuvRange::limited};
    constexpr int width = 450;
    constexpr int height = 60;
    // OpenCV takes a luma below 16 for 16, and one pixel's chroma for that of four.
    cv::Mat frame = cv::max(random_mat(CV_8UC1, {width, height * 3 / 2}), 16);
    cv::Mat expected;
    cv::cvtColor(frame, expected, cv::COLOR_YUV2BGR_NV12);
    const cv::Mat chroma = frame.rowRange(height, frame.rows).reshape(2);
    Image planes({width / 2, height / 2}, {Type::u8, 2}, memory());
    copy(view_of(chroma), planes);
    EXPECT_GE(1, distance(memory(), frame.rowRange(0, height), expected, [&](auto& luma, auto& dst) {
                  from_nv12({luma, planes}, dst, ChannelOrder::bgr, video);
              }));

    cv::Mat blocks;
    cv::resize(random_mat(CV_8UC3, chroma.size()), blocks, {}, 2, 2, cv::INTER_NEAREST);
    cv::cvtColor(blocks, frame, cv::COLOR_BGR2YUV_I420);
    EXPECT_GE(1, distance(memory(), blocks, frame.rowRange(0, height), [&](auto& src, auto& luma) {
                  to_nv12(src, {luma, planes}, ChannelOrder::bgr, video);
              }));
    const auto plane = [&](int index) {
        return frame.rowRange(height + index * height / 4, height + (index + 1) * height / 4)
            .reshape(1, height / 2);
    };
    cv::merge(std::vector{plane(0), plane(1)}, expected);
    cv::Mat actual(expected.size(), CV_8UC2);
    copy(planes, view_of(actual));
    EXPECT_GE(1, cv::norm(actual, expected, cv::NORM_INF));
}

TEST_P(OpenCv, MeasurementsAreEqual) {
    cv::Mat gray;
    cv::GaussianBlur(random_mat(CV_8UC1), gray, {3, 3}, 0);
    const cv::Mat bright = gray > 200;
    const Image image = placed(memory(), gray);
    const Image mask = placed(memory(), bright);

    EXPECT_EQ(sum(image).values[0], cv::sum(gray)[0]);
    cv::Scalar mean;
    cv::Scalar deviation;
    cv::meanStdDev(gray, mean, deviation, bright);
    EXPECT_NEAR(mean_and_deviation(image, Mask{mask}).mean[0], mean[0], 1e-9);
    EXPECT_NEAR(mean_and_deviation(image, Mask{mask}).deviation[0], deviation[0], 1e-9);
    double least = 0;
    double greatest = 0;
    cv::minMaxLoc(gray, &least, &greatest);
    EXPECT_EQ(min_max(image).min[0], least);
    EXPECT_EQ(min_max(image).max[0], greatest);
    EXPECT_EQ(count_nonzero(mask), cv::countNonZero(bright));
    std::vector<cv::Point> points;
    cv::findNonZero(bright, points);
    cv::Rect box;
    for (const cv::Point point : points) box |= cv::Rect(point, cv::Size(1, 1));
    EXPECT_EQ(bounding_box(mask), (Rect{box.x, box.y, box.width, box.height}));

    cv::Mat counts;
    cv::calcHist(std::vector{gray}, {0}, {}, counts, {256}, {0, 256});
    EXPECT_EQ(histogram(image)[0], std::vector<std::int64_t>(counts.begin<float>(), counts.end<float>()));
    cv::Mat expected;
    EXPECT_EQ(otsu_threshold(image), cv::threshold(gray, expected, 0, 255, cv::THRESH_OTSU));
    const cv::Mat table = random_mat(CV_8UC1, {256, 1});
    cv::LUT(gray, table, expected);
    EXPECT_EQ(0, distance(memory(), gray, expected, [&](auto& src, auto& dst) { look_up(src, dst, table); }));
}

TEST_P(OpenCv, ThresholdIsEqualInEveryMode) {
    const cv::Mat image = random_mat(CV_8UC3);
    const std::array<std::pair<ThresholdMode, int>, 5> modes{
        {{ThresholdMode::binary, cv::THRESH_BINARY},
         {ThresholdMode::binary_inverted, cv::THRESH_BINARY_INV},
         {ThresholdMode::truncate, cv::THRESH_TRUNC},
         {ThresholdMode::to_zero, cv::THRESH_TOZERO},
         {ThresholdMode::to_zero_inverted, cv::THRESH_TOZERO_INV}}};
    for (const auto& mode : modes) {
        for (const double level : {-5.0, 100.0, 100.7, 300.0}) {
            cv::Mat expected;
            cv::threshold(image, expected, level, 200, mode.second);
            EXPECT_EQ(0, distance(memory(), image, expected, [&](auto& src, auto& dst) {
                          threshold(src, dst, level, 200, mode.first);
                      }));
        }
    }
}

// Images of each tuned channel count and of one that is not, and some that are smaller than the windows.
template <class Visit>
void for_each_image_and_border(Visit visit) {
    const std::array<std::pair<Border, int>, 4> borders{{{Border::reflect101, cv::BORDER_REFLECT_101},
                                                         {Border::replicate, cv::BORDER_REPLICATE},
                                                         {Border::reflect, cv::BORDER_REFLECT},
                                                         {Border::constant, cv::BORDER_CONSTANT}}};
    for (const cv::Mat& image :
         {random_mat(CV_8UC1), random_mat(CV_8UC2), random_mat(CV_8UC3), random_mat(CV_8UC4),
          random_mat(CV_8UC3, {2, 3}), random_mat(CV_8UC1, {1, 1})}) {
        for (const auto& [border, cv_border] : borders) {
            SCOPED_TRACE(testing::Message()
                         << image.size() << " " << image.channels() << " border " << cv_border);
            visit(image, border, cv_border);
        }
    }
}

TEST_P(OpenCv, SobelAndScharrAreEqual) {
    struct Variant {
        Aperture aperture;
        int size;
        int order;
    };
    for_each_image_and_border([](const cv::Mat& image, Border border, int cv_border) {
        for (const Variant v :
             {Variant{Aperture::three, 3, 1}, Variant{Aperture::five, 5, 1}, Variant{Aperture::seven, 7, 1},
              Variant{Aperture::scharr, cv::FILTER_SCHARR, 1}, Variant{Aperture::three, 3, 2},
              Variant{Aperture::five, 5, 2}, Variant{Aperture::seven, 7, 2}}) {
            for (const Axis axis : {Axis::x, Axis::y}) {
                cv::Mat expected;
                cv::Sobel(image, expected, CV_16S, axis == Axis::x ? v.order : 0,
                          axis == Axis::y ? v.order : 0, v.size, 1, 0, cv_border);
                const DerivativeOptions options{border, v.aperture,
                                                v.order == 1 ? Derivative::first : Derivative::second};
                EXPECT_EQ(0, distance(memory(), image, expected,
                                      [&](auto& src, auto& dst) { sobel(src, dst, axis, options); }))
                    << v.size << " " << v.order;
            }
        }
    });
}

TEST_P(OpenCv, LaplaciansAreEqual) {
    for_each_image_and_border([](const cv::Mat& image, Border border, int cv_border) {
        cv::Mat expected;
        cv::Laplacian(image, expected, CV_16S, 1, 1, 0, cv_border);
        EXPECT_EQ(0, distance(memory(), image, expected,
                              [&](auto& src, auto& dst) { laplacian(src, dst, Neighbors::four, border); }));
        cv::filter2D(image, expected, CV_16S, cv::Matx33f(1, 1, 1, 1, -8, 1, 1, 1, 1), {-1, -1}, 0,
                     cv_border);
        EXPECT_EQ(0, distance(memory(), image, expected,
                              [&](auto& src, auto& dst) { laplacian(src, dst, Neighbors::eight, border); }));
    });
}

TEST_P(OpenCv, SmallGaussiansAreEqual) {
    const auto expect_equal = [](const cv::Mat& image, Border border, int cv_border) {
        for (const int side : {3, 5, 7}) {
            cv::Mat expected;
            cv::GaussianBlur(image, expected, {side, side}, 0, 0, cv_border);
            EXPECT_EQ(0, distance(memory(), image, expected,
                                  [&](auto& src, auto& dst) { gaussian_blur(src, dst, side, border); }))
                << side;
        }
    };
    for_each_image_and_border(expect_equal);
    expect_equal(random_mat(CV_8UC3), Border::wrap, cv::BORDER_WRAP);
}

TEST_P(OpenCv, ErodeAndDilateAreEqual) {
    const auto expect_equal = [](const cv::Mat& image, Border border, int cv_border) {
        for (const Window window : {Window(3), Window(5), Window(4, 2), Window(31)}) {
            const cv::Mat rectangle = cv::Mat::ones(window.height, window.width, CV_8U);
            cv::Mat expected;
            cv::erode(image, expected, rectangle, {-1, -1}, 1, cv_border, cv::Scalar::all(0));
            EXPECT_EQ(0, distance(memory(), image, expected,
                                  [&](auto& src, auto& dst) { erode(src, dst, window, border); }))
                << window.width;
            cv::dilate(image, expected, rectangle, {-1, -1}, 1, cv_border, cv::Scalar::all(0));
            EXPECT_EQ(0, distance(memory(), image, expected,
                                  [&](auto& src, auto& dst) { dilate(src, dst, window, border); }))
                << window.width;
        }
    };
    for_each_image_and_border(expect_equal);
    for (const int type : {CV_16UC1, CV_16SC3, CV_32FC4}) {
        expect_equal(random_mat(type), Border::reflect, cv::BORDER_REFLECT);
    }
}

TEST(OpenCvShapes, AreTheSameAtEverySize) {
    for (int size = 0; size < max_shape_window * max_shape_window; ++size) {
        const Window window{size % max_shape_window + 1, size / max_shape_window + 1};
        for (const auto& [ours, shape] : {std::pair(StructuringElement::ellipse(window), cv::MORPH_ELLIPSE),
                                          std::pair(StructuringElement::cross(window), cv::MORPH_CROSS)}) {
            const cv::Mat theirs = cv::getStructuringElement(shape, {window.width, window.height});
            int differences = 0;
            for (int i = 0; i < window.width * window.height; ++i)
                differences += ours.has(i % window.width, i / window.width) == (theirs.data[i] != 0) ? 0 : 1;
            ASSERT_EQ(differences, 0) << window.width << "x" << window.height;
        }
    }
}

TEST_P(OpenCv, MediansAndCompoundMorphologyAreEqual) {
    const cv::Mat image = random_mat(CV_8UC3);
    cv::Mat expected;
    for (const int side : {3, 5, 7, 21}) {
        cv::medianBlur(image, expected, side);
        EXPECT_EQ(0,
                  distance(memory(), image, expected, [&](auto& src, auto& dst) { median(src, dst, side); }))
            << side;
        const cv::Mat disc = cv::getStructuringElement(cv::MORPH_ELLIPSE, {side, side});
        using Compound = void (*)(ConstImageView, ImageView, const StructuringElement&, StreamRef);
        const std::vector<std::pair<Compound, int>> compounds{{open, cv::MORPH_OPEN},
                                                              {close, cv::MORPH_CLOSE},
                                                              {top_hat, cv::MORPH_TOPHAT},
                                                              {black_hat, cv::MORPH_BLACKHAT},
                                                              {morphological_gradient, cv::MORPH_GRADIENT}};
        for (const auto& both : compounds) {
            cv::morphologyEx(image, expected, both.second, disc);
            EXPECT_EQ(0, distance(memory(), image, expected,
                                  [&](auto& src, auto& dst) {
                                      both.first(src, dst, StructuringElement::ellipse(side), {});
                                  }))
                << side << ", operation " << both.second;
        }
    }
}

TEST_P(OpenCv, AnAdaptiveThresholdByTheMeanIsEqual) {
    const cv::Mat image = random_mat(CV_8UC1) / 16;
    cv::Mat expected;
    for (const int side : {3, 15, 17, 101}) {
        for (const double offset : {-2, 0, 3}) {
            cv::adaptiveThreshold(image, expected, 99, cv::ADAPTIVE_THRESH_MEAN_C,
                                  offset < 0 ? cv::THRESH_BINARY_INV : cv::THRESH_BINARY, side, offset);
            const ThresholdMode mode = offset < 0 ? ThresholdMode::binary_inverted : ThresholdMode::binary;
            EXPECT_EQ(0, distance(memory(), image, expected,
                                  [&](auto& src, auto& dst) {
                                      adaptive_threshold(src, dst, {side, offset}, 99, mode);
                                  }))
                << side << ", offset " << offset;
        }
    }
}

TEST_P(OpenCv, BilateralIsWithinOne) {
    for (const int type : {CV_8UC1, CV_8UC3}) {
        const cv::Mat image = random_mat(type) / 2;
        for (const BilateralWeights weights : {BilateralWeights{1, 40, 1}, BilateralWeights{5, 10, 1.5},
                                               BilateralWeights{8, 75, 75}, BilateralWeights{31, 50, 6}}) {
            cv::Mat expected;
            cv::bilateralFilter(image, expected, weights.diameter, weights.sigma_color, weights.sigma_space);
            EXPECT_LE(distance(memory(), image, expected,
                               [&](auto& src, auto& dst) { bilateral(src, dst, weights); }),
                      1)
                << weights.diameter;
        }
    }
}

TEST(ViewOf, SharesTheMatrixAndItsRegions) {
    cv::Mat mat(4, 451, CV_16SC3);
    const ImageView region = view_of(mat(cv::Rect(1, 2, 5, 2)));
    EXPECT_EQ(region.data(), mat.ptr(2, 1));
    EXPECT_EQ(region.size(), (Size{5, 2}));
    EXPECT_EQ(region.pitch(), 451U * 6);
    EXPECT_EQ(region.format(), (Format{Type::s16, 3}));
    EXPECT_EQ(region.memory(), Memory::host);
    static_assert(std::is_same_v<decltype(view_of(std::as_const(mat))), ConstImageView>);
    EXPECT_TRUE(view_of(cv::Mat()).empty());
    EXPECT_EQ(view_of(cv::Mat_<float>(2, 2)).format(), f32c1);
    EXPECT_EQ(view_of(cv::Mat(1, 1, CV_16FC1)).format().type, Type::f16);
}

// OpenCV 4 makes a column of a vector, and OpenCV 5 a matrix of one dimension.
TEST(ViewOf, TakesTheMatrixOfAVector) {
    const std::vector<float> values{1, 2, 3};
    const ImageView view = view_of(cv::Mat(values));
    EXPECT_EQ(view.data(), values.data());
    EXPECT_EQ(view.width() * view.height(), 3);
    EXPECT_TRUE(view.contiguous());
}

TEST(ViewOf, KnowsWhereCudaMatricesAre) {
    std::array<std::uint8_t, 64> pixels{};
    const ImageView view = view_of(cv::cuda::GpuMat(2, 3, CV_8UC4, pixels.data(), 32));
    EXPECT_EQ(view.memory(), Memory::device);
    EXPECT_EQ(view.pitch(), 32U);
    EXPECT_EQ(view.format(), u8c4);
    EXPECT_EQ(view_of(cv::cuda::HostMem()).memory(), Memory::pinned);
}

TEST(ViewOf, RefusesWhatIsNoImage) {
    EXPECT_TRUE(fails(ErrorCode::unsupported_format, "depth 6", [] { view_of(cv::Mat(1, 1, CV_64FC1)); }));
    EXPECT_TRUE(fails(ErrorCode::invalid_argument, "3 dimensions", [] {
        view_of(cv::Mat(std::vector{2, 2, 2}, CV_8UC1));
    }));
}

}  // namespace
}  // namespace cuimg::test
