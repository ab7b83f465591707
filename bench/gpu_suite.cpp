// Checks and times the GPU's cases.
#include <algorithm>
#include <array>
#include <cstring>
#include <stdexcept>

#include "bench/copy_kernel.hpp"
#include "bench/frames.hpp"
#include "bench/suites.hpp"
#include "bench/timing.hpp"

namespace cuimg::bench {
namespace {

struct NamedSize {
    const char* name;
    Size size;
};

constexpr NamedSize uhd{"4k", {3840, 2160}};
constexpr std::array<NamedSize, 4> sizes{
    {{"720p", {1280, 720}}, {"1080p", {1920, 1080}}, uhd, {"8k", {7680, 4320}}}};

// Fetching whole images would take the sweep many minutes.
constexpr int rows_checked_in_sweep = 24;

bool are_close(ConstImageView a, ConstImageView b) {
    Image difference(a.size(), a.format(), Memory::host);
    absdiff(a, b, difference);
    const Scalar most = min_max(difference).max;
    const bool is_float = a.format().type == Type::f16 || a.format().type == Type::f32;
    return *std::max_element(most.begin(), most.end()) <= (is_float ? 0.01 : 1);
}

// The tests hold the CPU's results to independent references.
bool agrees_with_cpu(const Case& test, const Frame& frame) {
    if (test.agrees_with_cpu) return test.agrees_with_cpu(frame);
    fill(frame.out, 7, frame.stream);
    std::vector<Image> inputs;
    Image expected = download(frame.out, frame.stream);
    Frame on_cpu{{}, expected, {}};
    for (const ConstImageView& input : frame.in) on_cpu.in.push_back(inputs.emplace_back(download(input)));
    test.cuimg(on_cpu);
    test.cuimg(frame);
    const Image actual = download(frame.out, frame.stream);
    if (test.precision == Precision::transcendental) return are_close(actual, expected);
    return std::memcmp(actual.data(), expected.data(), actual.row_bytes() * actual.height()) == 0;
}

void check(const Case& test, Size size, const Stream& stream) {
    if (!agrees_with_cpu(test, Frames(test, size, 1, stream).first())) {
        throw std::runtime_error(test.name + ": the GPU's result differs from the CPU's");
    }
}

double microseconds(const Call& call, const Frames& frames, const Stream& stream) {
    const auto time = frames.first().out.empty() || frames.first().out.memory() == Memory::device
                          ? microseconds_per_call
                          : wall_microseconds_per_call;
    return time(stream, static_cast<int>(frames.all().size()), [&](int set) { call(frames.all()[set]); });
}

// How a program without cuimg takes a host image through the GPU: upload, NPP and download on one stream.
double with_transfers(const Call& peer, const Frames& frames, const Stream& stream) {
    Image src = upload(frames.first().in[0], stream);
    Image dst = upload(frames.first().out, stream);
    return microseconds(
        [&](const Frame& frame) {
            start_transfer(frame.in[0], src, stream);
            peer({{src}, dst, stream});
            start_transfer(dst, frame.out, stream);
        },
        frames, stream);
}

Times measure(const Case& test, Size size, int checked_rows) {
    const Stream stream;
    check(test, {size.width, checked_rows}, stream);
    const std::size_t bytes = bytes_moved(test, size);
    const Frames frames(test, size, buffer_sets(bytes), stream);
    const bool on_gpu = test.memory == Memory::device;
    Times times{microseconds(test.cuimg, frames, stream)};
    times.limit = on_gpu ? copy_microseconds(stream, bytes)
                         : transfer_microseconds(stream, size, test.inputs[0], test.output);
    if (const Call peer = npp_peer(test.name, frames.all(), stream)) {
        times.peer = (on_gpu ? microseconds : with_transfers)(peer, frames, stream);
    }
    return times;
}

Times measure_call_overhead() {
    const std::vector<Case> cases = all_cases();
    const Case& test = *std::find_if(cases.begin(), cases.end(),
                                     [](const Case& each) { return each.name == "add_constant_u8c3"; });
    constexpr Size size{64, 64};
    const Stream stream;
    check(test, size, stream);
    const Frames frames(test, size, 1, stream);
    const Frame& frame = frames.first();
    Times times{microseconds_per_launch(stream, [&] { test.cuimg(frame); })};
    times.limit = microseconds_per_launch(stream, [&] {
        copy_with_kernel(frame.out.data(), frame.in[0].data(), frame.out.pitch() * size.height, stream);
    });
    if (const Call peer = npp_peer(test.name, frames.all(), stream))
        times.peer = microseconds_per_launch(stream, [&] { peer(frame); });
    return times;
}

void add_at(const NamedSize& named, const Case& test, int checked_rows) {
    const Size size{named.size.width - (test.layout == Layout::unaligned ? 1 : 0), named.size.height};
    add_case(test.name + "/" + named.name, [=] { return measure(test, size, checked_rows); });
}

}  // namespace

void add_gpu_cases() {
    for (const Case& test : all_cases()) {
        for (const NamedSize& size : sizes) add_at(size, test, size.size.height);
    }
    add_case("call_overhead/64", measure_call_overhead);
    for (const Case& test : swept_cases()) add_at(uhd, test, rows_checked_in_sweep);
}

}  // namespace cuimg::bench
