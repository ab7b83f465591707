// Keeps a running background over a sequence of frames, and prints and draws where something moved.
#include <cuimg/cuimg.hpp>

#include <iostream>
#include <stdexcept>

#include "examples/common/distinct_files.hpp"
#include "examples/common/example_run.hpp"
#include "examples/common/image_file.hpp"
#include "examples/common/image_folder.hpp"

namespace {

namespace fs = std::filesystem;
using cuimg::Image;
using cuimg::Type;

constexpr cuimg::Format color{Type::u8, 3};
constexpr cuimg::ChannelOrder bgr = cuimg::ChannelOrder::bgr;

struct Motion {
    std::int64_t pixels;
    cuimg::Rect box;
};

// All that it needs is made once, so a frame allocates nothing.
class Detector {
public:
    Detector(const Image& first, cuimg::Memory memory)
        : frame_(first.size(), color, memory),
          background_(first.size(), {Type::f32, 1}, memory),
          moved_(first.size(), {Type::u8, 1}, memory),
          pixels_(memory),
          box_(memory) {
        const auto background = find_.add_input(background_.format());
        find_.to_gray(bgr).convert(Type::f32).absdiff(background).convert(Type::u8);
        find_.gaussian_blur(5).threshold(25, 255, cuimg::ThresholdMode::binary).erode(3).dilate(3);

        const auto average = learn_.add_input(background_.format());
        learn_.to_gray(bgr).accumulate_weighted(average, 0.05);

        cuimg::copy(first, frame_);
        cuimg::Pipeline(color).to_gray(bgr).convert(Type::f32).run(frame_, background_);
    }

    Motion see(const Image& frame) {
        cuimg::copy(frame, frame_);
        find_.run({frame_, background_}, moved_);
        learn_.run({frame_, background_}, background_);
        cuimg::count_nonzero(moved_, pixels_);
        cuimg::bounding_box(moved_, box_);
        return {pixels_.get(), box_.get()};
    }

private:
    Image frame_;
    Image background_;
    Image moved_;
    cuimg::Pipeline find_{color};
    cuimg::Pipeline learn_{color};
    cuimg::Pending<std::int64_t> pixels_;
    cuimg::Pending<cuimg::Rect> box_;
};

// An empty room, which a box then crosses.
Image generated_frame(int number) {
    Image frame({640, 360}, color, cuimg::Memory::host);
    cuimg::fill(frame, {150 + number, 130 + number, 110 + number});  // The light changes slowly.
    cuimg::fill(frame.roi({0, 260, 640, 100}), {50, 70, 90});
    if (number >= 2) cuimg::fill(frame.roi({50 * number, 180, 60, 70}), {30, 210, 240});
    return frame;
}

std::vector<fs::path> generated_names() {
    std::vector<fs::path> names(12);
    for (std::size_t number = 0; number < names.size(); ++number)
        names[number] = std::to_string(number) + ".png";
    return names;
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 2 && argc != 3) throw std::runtime_error("usage: motion OUTPUT_FOLDER [FOLDER_OF_FRAMES]");
    const std::vector<fs::path> files = argc == 3 ? examples::images_in(argv[2]) : std::vector<fs::path>();
    const std::vector<fs::path> outputs =
        examples::outputs_for(files.empty() ? generated_names() : files, argv[1]);
    examples::check_outputs_are_distinct(files, outputs);
    examples::make_output_folder(argv[1]);
    const auto frame_number = [&](int number) {
        return files.empty() ? examples::ImageFile{generated_frame(number)}
                             : examples::read_photo(files[number]);
    };

    const Image first = frame_number(0).image;
    Detector detector(first, cuimg::gpu_count() > 0 ? cuimg::Memory::device : cuimg::Memory::host);
    for (int number = 0; number < static_cast<int>(outputs.size()); ++number) {
        const fs::path name = (files.empty() ? outputs : files)[number].filename();
        auto [frame, metadata] = frame_number(number);
        if (frame.size() != first.size())
            throw std::runtime_error(name.string() + " has another size than the first frame");
        const auto [pixels, box] = detector.see(frame);
        std::cout << name.string() << ": " << pixels << " pixels moved";
        if (pixels > 0)
            std::cout << ", within " << box.width << 'x' << box.height << " at (" << box.x << ", " << box.y
                      << ')';
        std::cout << '\n' << std::flush;
        examples::draw_box(frame, box);
        examples::write_image(outputs[number], frame, metadata);
    }
} catch (const std::exception& error) {
    std::cerr << "motion: " << error.what() << '\n';
    return 1;
}
