// Times cuimg, NPP and a plain copy on every case and size. docs/performance.md has the method.
#include <benchmark/benchmark.h>

#include <array>
#include <cstring>
#include <iostream>
#include <stdexcept>

#include "bench/case.hpp"
#include "bench/random_image.hpp"
#include "bench/timing.hpp"

namespace cuimg::bench {
namespace {

struct NamedSize {
    const char* name;
    Size size;
};
constexpr std::array<NamedSize, 4> sizes{
    {{"720p", {1280, 720}}, {"1080p", {1920, 1080}}, {"4k", {3840, 2160}}, {"8k", {7680, 4320}}}};

Size worked_size(const Case& test, Size size) {
    return test.layout == Layout::unaligned ? Size{size.width - 1, size.height} : size;
}

Shapes shapes_of(const Case& test, Size size) {
    if (test.shapes) return test.shapes(size);
    Shapes shapes{{}, {size, test.output}};
    for (const Format format : test.inputs) shapes.inputs.push_back({size, format});
    return shapes;
}

std::size_t bytes_moved(const Case& test, Size size) {
    const auto bytes_of = [](Shape shape) {
        return pixel_bytes(shape.format) * shape.size.width * shape.size.height;
    };
    const Shapes shapes = shapes_of(test, size);
    std::size_t bytes = bytes_of(shapes.output) * (test.use_of_output == Output::written ? 1 : 2);
    for (const Shape shape : shapes.inputs) bytes += bytes_of(shape);
    return bytes;
}

// The sets of images that a case rotates over.
class Frames {
public:
    Frames(const Case& test, Size frame_size, const Stream& stream)
        : frames_(buffer_sets(bytes_moved(test, frame_size))) {
        const Shapes shapes = shapes_of(test, frame_size);
        const auto image_at = [&](int x, Shape shape) {
            const auto [size, format] = shape;
            if (size == Size{}) return ImageView();
            const auto seed = static_cast<int>(images_.size());
            if (test.memory != Memory::device) {
                copy(random_image(size, format, seed), images_.emplace_back(size, format, test.memory));
                return images_.back().view();
            }
            if (test.layout == Layout::whole) {
                return images_.emplace_back(random_image(size, format, seed)).view();
            }
            return images_.emplace_back(random_image({size.width + 6, size.height}, format, seed))
                .roi({x, 0, size.width, size.height});
        };
        for (Frame& frame : frames_) {
            for (const Shape shape : shapes.inputs) frame.in.push_back(image_at(1, shape));
            if (test.use_of_output == Output::updated_where_masked) {
                threshold(images_.back(), images_.back(), 84, 255, ThresholdMode::binary, stream);
            }
            frame.out = image_at(3, shapes.output);
            frame.stream = stream;
        }
    }

    const std::vector<Frame>& all() const { return frames_; }
    const Frame& first() const { return frames_.front(); }

    double microseconds(const Call& call, const Stream& stream) const {
        const auto time =
            first().in[0].memory() == Memory::device ? microseconds_per_call : wall_microseconds_per_call;
        return time(stream, static_cast<int>(frames_.size()), [&](int set) { call(frames_[set]); });
    }

private:
    std::vector<Image> images_;
    std::vector<Frame> frames_;
};

// The tests hold the CPU's results to independent references.
bool agrees_with_cpu(const Case& test, const Frame& frame) {
    if (test.agrees_with_cpu) return test.agrees_with_cpu(frame);
    std::vector<Image> inputs;
    Image expected = download(frame.out, frame.stream);
    Frame on_cpu{{}, expected, {}};
    for (const ConstImageView& input : frame.in) on_cpu.in.push_back(inputs.emplace_back(download(input)));
    test.cuimg(on_cpu);
    test.cuimg(frame);
    const Image actual = download(frame.out, frame.stream);
    return std::memcmp(actual.data(), expected.data(), actual.row_bytes() * actual.height()) == 0;
}

// How a program without cuimg takes a host image through the GPU: upload, NPP and download on one stream.
double peer_with_transfers(const Call& peer, const Frames& frames, const Stream& stream) {
    Image src = upload(frames.first().in[0], stream);
    Image dst = upload(frames.first().out, stream);
    return frames.microseconds(
        [&](const Frame& frame) {
            start_transfer(frame.in[0], src, stream);
            peer({{src}, dst, stream});
            start_transfer(dst, frame.out, stream);
        },
        stream);
}

void measure(benchmark::State& state, const Case& test, Size size) {
    const Stream stream;
    const Frames frames(test, size, stream);
    const bool on_gpu = test.memory == Memory::device;
    if (!agrees_with_cpu(test, frames.first()))
        throw std::runtime_error(test.name + ": the GPU's result differs from the CPU's");
    while (state.KeepRunning()) {
        const double microseconds = frames.microseconds(test.cuimg, stream);
        state.SetIterationTime(microseconds * 1e-6);
        state.counters["cuimg_us"] = microseconds;
        state.counters["limit_us"] = on_gpu
                                         ? copy_microseconds(stream, bytes_moved(test, size))
                                         : transfer_microseconds(stream, size, test.inputs[0], test.output);
        if (const Call peer = npp_peer(test.name, frames.all(), stream)) {
            state.counters["peer_us"] =
                on_gpu ? frames.microseconds(peer, stream) : peer_with_transfers(peer, frames, stream);
        }
    }
}

void register_cases() {
    for (const Case& test : all_cases()) {
        for (const NamedSize& size : sizes) {
            benchmark::RegisterBenchmark((test.name + "/" + size.name).c_str(), measure, test,
                                         worked_size(test, size.size))
                ->Iterations(1)
                ->UseManualTime()
                ->Unit(benchmark::kMicrosecond);
        }
    }
}

}  // namespace
}  // namespace cuimg::bench

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;
    cuimg::select_gpu(0);
    benchmark::AddCustomContext("gpu", cuimg::list_gpus().front().name);
    cuimg::bench::register_cases();
    benchmark::RunSpecifiedBenchmarks();
    return 0;
} catch (const std::exception& error) {
    std::cerr << "cuimg_bench: " << error.what() << '\n';
    return 1;
}
