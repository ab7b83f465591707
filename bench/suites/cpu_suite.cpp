// The CPU's cases, against OpenCV with as many threads.
#include <cuimg/cuimg.hpp>
#include <cuimg/opencv.hpp>
#include <opencv2/imgproc.hpp>

#include <stdexcept>

#include "bench/harness/wall_clock.hpp"
#include "bench/suites/suites.hpp"
#include "examples/recipes/camera.hpp"

namespace cuimg::bench {
namespace {

struct Mats {
    cv::Mat a;
    cv::Mat b;
    cv::Mat out;
};

struct CpuCase {
    const char* name;
    int input_type;
    int output_type;
    void (*cuimg)(Mats&);
    void (*opencv)(Mats&);
    double tolerance = 0;
    void (*prepare)(Mats&) = nullptr;  // Where noise of one size will not do.
};

template <int Side>
CpuCase boxing(const char* name) {
    return {name, CV_8UC1, CV_8UC1, [](Mats& m) { box_blur(view_of(m.a), view_of(m.out), Side); },
            [](Mats& m) {
                cv::blur(m.a, m.out, {Side, Side});
            }};
}

template <int Side>
CpuCase eroding(const char* name) {
    return {name, CV_8UC1, CV_8UC1, [](Mats& m) { erode(view_of(m.a), view_of(m.out), Side); },
            [](Mats& m) { cv::erode(m.a, m.out, cv::Mat::ones(Side, Side, CV_8U)); }};
}

void shrink_output(Mats& m) {
    m.out.create(m.a.rows * 2 / 3, m.a.cols * 2 / 3, m.a.type());
}

// OpenCV rounds the map to 1/32 of a pixel, which on noise changes a result by up to 8.
void map_a_lens(Mats& m) {
    m.b.create(m.a.size(), CV_32FC2);
    undistortion_map(recipes::lens_of({m.a.cols, m.a.rows}), view_of(m.b));
}

// About a tenth of its pixels are then on edges.
void make_texture(Mats& m) {
    cv::resize(m.a(cv::Rect(0, 0, m.a.cols / 10, m.a.rows / 10)).clone(), m.a, m.a.size(), 0, 0,
               cv::INTER_CUBIC);
}

const std::vector<CpuCase> cases_against_opencv{
    {"gray_u8c3", CV_8UC3, CV_8UC1, [](Mats& m) { to_gray(view_of(m.a), view_of(m.out), ChannelOrder::bgr); },
     [](Mats& m) { cv::cvtColor(m.a, m.out, cv::COLOR_BGR2GRAY); }},
    {"hsv_u8c3", CV_8UC3, CV_8UC3,
     [](Mats& m) { to_hsv(view_of(m.a), view_of(m.out), ChannelOrder::bgr, HueRange::half); },
     [](Mats& m) { cv::cvtColor(m.a, m.out, cv::COLOR_BGR2HSV); }},
    {"add_u8c3", CV_8UC3, CV_8UC3, [](Mats& m) { add(view_of(m.a), view_of(m.b), view_of(m.out)); },
     [](Mats& m) { cv::add(m.a, m.b, m.out); }},
    {"sobel_x_u8_s16", CV_8UC1, CV_16SC1, [](Mats& m) { sobel(view_of(m.a), view_of(m.out), Axis::x); },
     [](Mats& m) { cv::Sobel(m.a, m.out, CV_16S, 1, 0); }},
    {"threshold_u8c1", CV_8UC1, CV_8UC1,
     [](Mats& m) { threshold(view_of(m.a), view_of(m.out), 100, 255, ThresholdMode::binary); },
     [](Mats& m) { cv::threshold(m.a, m.out, 100, 255, cv::THRESH_BINARY); }},
    {"gaussian5_u8c3", CV_8UC3, CV_8UC3, [](Mats& m) { gaussian_blur(view_of(m.a), view_of(m.out), 5); },
     [](Mats& m) {
         cv::GaussianBlur(m.a, m.out, {5, 5}, 0);
     }},
    boxing<31>("box31_u8c1"),
    boxing<127>("box127_u8c1"),
    eroding<15>("erode15_u8c1"),
    eroding<31>("erode31_u8c1"),
    eroding<151>("erode151_u8c1"),
    {"median3_u8c1", CV_8UC1, CV_8UC1, [](Mats& m) { median(view_of(m.a), view_of(m.out), 3); },
     [](Mats& m) { cv::medianBlur(m.a, m.out, 3); }},
    {"resize_bilinear_u8c3", CV_8UC3, CV_8UC3,
     [](Mats& m) { resize(view_of(m.a), view_of(m.out), Interpolation::bilinear); },
     [](Mats& m) { cv::resize(m.a, m.out, m.out.size()); }, 1, shrink_output},
    {"remap_u8c3", CV_8UC3, CV_8UC3, [](Mats& m) { remap(view_of(m.a), view_of(m.b), view_of(m.out)); },
     [](Mats& m) { cv::remap(m.a, m.out, m.b, cv::noArray(), cv::INTER_LINEAR); }, 8, map_a_lens},
    {"canny_u8c1", CV_8UC1, CV_8UC1,
     [](Mats& m) {
         canny(view_of(m.a), view_of(m.out), {50, 150});
     },
     [](Mats& m) { cv::Canny(m.a, m.out, 50, 150); }, 0, make_texture},
};

Times measure(const CpuCase& test, int threads) {
    const cv::Size size(1920, 1080);
    std::vector<Mats> frames(cpu_sets);
    for (Mats& frame : frames) {
        frame = {cv::Mat(size, test.input_type), cv::Mat(size, test.input_type),
                 cv::Mat(size, test.output_type)};
        cv::randu(frame.a, 0, 256);
        cv::randu(frame.b, 0, 256);
        if (test.prepare != nullptr) test.prepare(frame);
    }
    set_cpu_threads(threads);
    cv::setNumThreads(threads);

    Mats reference{frames[0].a, frames[0].b, frames[0].out.clone()};
    test.opencv(reference);
    test.cuimg(frames[0]);
    if (cv::norm(frames[0].out, reference.out, cv::NORM_INF) > test.tolerance) {
        throw std::runtime_error(std::string(test.name) + ": the CPU's result differs from OpenCV's");
    }
    const Times times{wall_microseconds(cpu_sets, [&](int set) { test.cuimg(frames[set]); }),
                      wall_microseconds(cpu_sets, [&](int set) { test.opencv(frames[set]); })};
    set_cpu_threads(0);
    return times;
}

}  // namespace

void add_cpu_cases() {
    const int threads = cpu_threads();
    benchmark::AddCustomContext("cpu_threads", std::to_string(threads));
    for (const CpuCase& test : cases_against_opencv) {
        add_case(std::string("cpu_") + test.name + "/1080p", [=] { return measure(test, threads); });
        add_case(std::string("cpu_") + test.name + "_one_thread/1080p", [=] { return measure(test, 1); });
    }
}

}  // namespace cuimg::bench
