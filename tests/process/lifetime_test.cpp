// What can only be tested at the start or the end of a process. Each scenario is one run of this program.
#include <cuda_runtime_api.h>
#include <cuimg/cuimg.hpp>

#include <cstdint>
#include <map>
#include <string>

#include "tests/support/gpu_policy.hpp"

namespace {

using namespace cuimg;

Image global_image;
Image global_pinned;
std::optional<Stream> global_stream;
std::optional<Event> global_event;

Pipeline global_pipeline = Pipeline({Type::u8, 1}).add(1).erode(3).invert().dilate(3);

Image one_pixel(Memory memory) {
    return {Size{1, 1}, Format{Type::u8, 1}, memory};
}

int pixel_of(ConstImageView image, StreamRef stream = {}) {
    return *download(image, stream).row<std::uint8_t>(0);
}

// It has temporaries, and uses streams and pinned memory of its own.
bool the_pipeline_works() {
    Image src = one_pixel(Memory::host);
    Image dst = one_pixel(Memory::host);
    fill(src, 4);
    global_pipeline.run_on_gpu(src, dst);
    return pixel_of(dst) == 250;
}

bool first_operations_are_captured() {
    const Stream stream;
    Image src = one_pixel(Memory::device);
    Image dst = one_pixel(Memory::device);
    Image edges = one_pixel(Memory::device);
    Image resized = one_pixel(Memory::device);
    Pending<Sum> total(Memory::device);
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t replay = nullptr;
    if (cudaStreamBeginCapture(stream.handle(), cudaStreamCaptureModeGlobal) != cudaSuccess) return false;
    invert(src, dst, stream);
    add(dst, 5, dst, stream);
    sobel(dst, edges, Axis::x, stream);
    resize(dst, resized, Interpolation::bilinear, stream);
    sum(resized, total, stream);
    if (cudaStreamEndCapture(stream.handle(), &graph) != cudaSuccess) return false;
    if (cudaGraphInstantiate(&replay, graph, 0) != cudaSuccess) return false;

    const auto result_for = [&](int value) {
        fill(src, value, stream);
        return cudaGraphLaunch(replay, stream.handle()) == cudaSuccess ? pixel_of(dst, stream) : -1;
    };
    return result_for(10) == 250 && total.get().values[0] == 250 && result_for(100) == 160 &&
           total.get().values[0] == 160;
}

bool globals_outlive_the_runtime() {
    global_image = one_pixel(Memory::device);
    global_pinned = one_pixel(Memory::pinned);
    global_event.emplace();
    fill(global_image, 7, global_stream.emplace());
    return pixel_of(global_image, *global_stream) == 7 && the_pipeline_works();
}

// The new image is likely to get the old one's address, which a stale owner would then free.
bool owners_outlive_a_reset() {
    if (!globals_outlive_the_runtime() || cudaDeviceReset() != cudaSuccess) return false;
    Image fresh = one_pixel(Memory::device);
    global_image = {};
    global_pinned = {};
    global_stream.reset();
    global_event.reset();
    fill(fresh, 9);
    return the_pipeline_works() && pixel_of(fresh) == 9 && cudaGetLastError() == cudaSuccess;
}

// It writes nothing, not even by the step before the formula, and does not turn to the CPU.
bool a_formula_is_refused_on_the_gpu() {
    Pipeline pipeline({Type::u8, 1});
    const auto inverted = pipeline.invert().keep();
    pipeline.compute(Type::u8, {inverted[0]}).add_output(inverted);
    Image images({1, 3}, {Type::u8, 1}, Memory::host);
    fill(images, 1);
    const auto row = [&](int y) { return images.roi({0, y, 1, 1}); };
    try {
        pipeline.run_on_gpu(row(0), {row(1), row(2)});
    } catch (const Error& error) {
        return std::string(error.what()).find("a formula needs NVRTC") != std::string::npos &&
               pixel_of(row(1)) == 1 && pixel_of(row(2)) == 1;
    }
    return false;
}

bool steps_run_one_by_one_without_nvrtc() {
    return the_pipeline_works() && a_formula_is_refused_on_the_gpu() &&
           global_pipeline.explain().find("Fusion is off: NVRTC") != std::string::npos;
}

// A pipeline keeps what it has allocated, so what is missing afterwards is the most that it used.
bool a_huge_image_needs_little_device_memory() {
    const auto free_bytes = [] {
        std::size_t free = 0;
        std::size_t total = 0;
        cudaMemGetInfo(&free, &total);
        return static_cast<long long>(free);
    };
    Image src({30000, 30000}, {Type::u8, 3}, Memory::host);
    Image dst(src.size(), src.format(), Memory::host);
    fill(src, 0);
    fill(src.roi({29999, 29999, 1, 1}), 100);
    const long long before = free_bytes();
    const Pipeline pipeline = Pipeline(src.format()).add(1).dilate(3, Border::wrap).dilate(3).invert();
    pipeline.run_on_gpu(src, dst);
    const auto at = [&](int x, int y) { return pixel_of(dst.roi({x, y, 1, 1})); };

    // Otsu's threshold holds only the small image.
    Image small({1000, 1000}, {Type::u8, 1}, Memory::host);
    const Pipeline shrinking = Pipeline(src.format())
                                   .resize(small.size(), Interpolation::area)
                                   .to_gray(ChannelOrder::rgb)
                                   .otsu_threshold();
    shrinking.run_on_gpu(dst, small);
    return before - free_bytes() < 256'000'000 && pixel_of(small.roi({500, 500, 1, 1})) == 255 &&
           pixel_of(small.roi({999, 999, 1, 1})) == 0 && at(1, 1) == 154 && at(2, 2) == 254 &&
           at(15000, 15000) == 254 && at(29997, 29997) == 154;
}

}  // namespace

int main(int argc, char** argv) {
    const std::map<std::string, bool (*)()> scenarios{{"capture", first_operations_are_captured},
                                                      {"exit", globals_outlive_the_runtime},
                                                      {"reset", owners_outlive_a_reset},
                                                      {"huge", a_huge_image_needs_little_device_memory},
                                                      {"without_nvrtc", steps_run_one_by_one_without_nvrtc}};
    if (gpu_count() == 0) return test::status_without_gpu();
    return argc == 2 && scenarios.at(argv[1])() ? EXIT_SUCCESS : EXIT_FAILURE;
}
