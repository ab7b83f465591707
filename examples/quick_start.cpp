#include <cuimg/cuimg.hpp>
#include <cuimg/opencv.hpp>
#include <opencv2/imgcodecs.hpp>

#include <filesystem>
#include <iostream>

int main(int argc, char** argv) try {
    if (argc != 3) throw std::runtime_error("usage: quick_start PHOTO EDGES");
    const cv::Mat photo = cv::imread(argv[1]);
    if (photo.empty()) throw std::runtime_error(std::string("cannot read ") + argv[1]);
    if (std::filesystem::exists(argv[2]) && std::filesystem::equivalent(argv[1], argv[2]))
        throw std::runtime_error("EDGES would replace PHOTO");
    cv::Mat result(photo.size(), CV_8UC1);

    // An operation runs where its images are. Create them once, outside any loop.
    const auto memory = cuimg::gpu_count() > 0 ? cuimg::Memory::device : cuimg::Memory::host;
    const cuimg::Size size{photo.cols, photo.rows};
    cuimg::Image color(size, {cuimg::Type::u8, 3}, memory);
    cuimg::Image gray(size, {cuimg::Type::u8, 1}, memory);
    cuimg::Image edges(size, {cuimg::Type::u8, 1}, memory);

    cuimg::copy(cuimg::view_of(photo), color);
    cuimg::to_gray(color, gray, cuimg::ChannelOrder::bgr);
    cuimg::sobel_magnitude(gray, edges, cuimg::Norm::l1);
    cuimg::threshold(edges, edges, 100, 255, cuimg::ThresholdMode::binary);
    cuimg::copy(edges, cuimg::view_of(result));

    if (!cv::imwrite(argv[2], result)) throw std::runtime_error(std::string("cannot write ") + argv[2]);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
