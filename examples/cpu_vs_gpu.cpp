// Shows where the GPU pays: the same calls on the CPU, on the GPU, and on the GPU with the transfers there
// and back.
#include <cuimg/cuimg.hpp>

#include <array>
#include <cstdio>

#include "examples/common/timing.hpp"

namespace {

using cuimg::ConstImageView;
using cuimg::Image;
using cuimg::ImageView;
using cuimg::Memory;
using examples::print_time;

constexpr cuimg::Format color{cuimg::Type::u8, 3};
constexpr cuimg::Format gray{cuimg::Type::u8, 1};

struct Job {
    const char* name;
    cuimg::Format output;
    void (*run)(ConstImageView src, ImageView dst);
};

const std::array<Job, 3> jobs{{
    {"copy", color, [](ConstImageView src, ImageView dst) { cuimg::copy(src, dst); }},
    {"gray", gray,
     [](ConstImageView src, ImageView dst) { cuimg::to_gray(src, dst, cuimg::ChannelOrder::rgb); }},
    {"colour Sobel", color,
     [](ConstImageView src, ImageView dst) { cuimg::sobel_magnitude(src, dst, cuimg::Norm::l1); }},
}};

void time_on_gpu(const Job& job, const Image& photo) {
    Image src = cuimg::upload(photo);
    Image dst(photo.size(), job.output, Memory::device);
    print_time([&] {
        job.run(src, dst);
        cuimg::StreamRef().synchronize();
    });
    for (const Memory memory : {Memory::pinned, Memory::host}) {
        Image input(photo.size(), color, memory);
        Image output(photo.size(), job.output, memory);
        cuimg::copy(photo, input);
        print_time([&] {
            cuimg::copy(input, src);
            job.run(src, dst);
            cuimg::copy(dst, output);
        });
    }
}

}  // namespace

int main() try {
    const std::vector<cuimg::GpuInfo> gpus = cuimg::list_gpus();
    std::printf("Microseconds a call, on one CPU thread and on %s.\n\n",
                gpus.empty() ? "no GPU, as there is none" : gpus.front().name.c_str());
    std::printf("%-26s%14s", "", "CPU");
    if (!gpus.empty()) std::printf("%14s%14s%14s", "GPU", "from pinned", "from host");
    std::printf("\n");

    for (const cuimg::Size size : {cuimg::Size{64, 64}, {640, 480}, {1920, 1080}, {3840, 2160}}) {
        const Image photo = examples::noise(size, color);
        for (const Job& job : jobs) {
            std::printf("%4d x %-4d  %-13s", size.width, size.height, job.name);
            Image result(size, job.output, Memory::host);
            print_time([&] { job.run(photo, result); });
            if (!gpus.empty()) time_on_gpu(job, photo);
            std::printf("\n");
        }
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
