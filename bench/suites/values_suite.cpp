// Times pipelines whose values change, and a pipeline's first run. All are by the wall clock, as what they
// save is mostly the host's time.
#include <cstdio>
#include <memory>
#include <stdexcept>

#include "bench/harness/frames.hpp"
#include "bench/harness/timing.hpp"
#include "bench/harness/wall_clock.hpp"
#include "bench/suites/suites.hpp"

namespace cuimg::bench {
namespace {

struct FrameValues {
    AffineMatrix pose;
    Scalar gain;
    double level;

    // No two frames have the same.
    static FrameValues of(int frame, Size size) {
        const double drift = frame * 1e-4;
        return {rotation_about({size.width / 2.0, size.height / 2.0}, 5 + drift),
                {1.1 + drift, 1, 0.9},
                100 + drift};
    }
};

template <class Pose>
Pipeline& add_tracking_steps(Pipeline& p, const Pose& pose, const StepScalar& gain, const Expr& level) {
    return p.warp_affine(pose).scale_channels(gain).to_gray(rgb).gaussian_blur(5).threshold(
        level, 255, ThresholdMode::binary);
}

Pipeline tracking_pipeline() {
    Pipeline p(u8c3);
    const auto pose = p.add_parameter<AffineMatrix>();
    const auto gain = p.add_parameter<Scalar>();
    return add_tracking_steps(p, pose, gain, p.add_parameter<double>());
}

Pipeline frozen_at(const FrameValues& values) {
    Pipeline p(u8c3);
    return add_tracking_steps(p, values.pose, values.gain, values.level);
}

// `queue(frame, values)` is timed in a long row of frames, with one wait at the end.
template <class Queue>
double microseconds_per_frame(const Frames& frames, const Stream& stream, const Queue& queue) {
    constexpr int frames_in_a_row = 50;
    std::vector<FrameValues> values;
    values.reserve(frames_in_a_row);
    for (int i = 0; i < frames_in_a_row; ++i) values.push_back(FrameValues::of(i, frames.first().out.size()));
    std::size_t next = 0;
    const auto row = [&](int /*set*/) {
        for (const FrameValues& of_frame : values)
            queue(frames.all()[next++ % frames.all().size()], of_frame);
        stream.synchronize();
    };
    return wall_microseconds(1, row) / frames_in_a_row;
}

// `apart` is the direct calls, and `limit` the same pipeline with constants.
Times measure_tracking(Size size) {
    const Stream stream;
    const Case shape{"tracking", {u8c3}, u8c1, {}};
    constexpr int most_sets = 64;
    const Frames frames(shape, size, std::min(buffer_sets(bytes_moved(shape, size)), most_sets), stream);
    Scratch scratch(Memory::device);
    const Pipeline changing = tracking_pipeline();
    const Pipeline frozen = frozen_at(FrameValues::of(0, size));
    changing.prepare();
    frozen.prepare();
    Image color(size, u8c3, Memory::device);
    Image gray(size, u8c1, Memory::device);
    const auto with_parameters = [&](const Frame& f, const FrameValues& v) {
        changing.run({f.in[0], v.pose, v.gain, v.level}, f.out, scratch, stream);
    };
    const auto with_calls = [&](const Frame& f, const FrameValues& v) {
        warp_affine(f.in[0], color, v.pose, stream);
        scale_channels(color, color, v.gain, stream);
        to_gray(color, gray, rgb, stream);
        gaussian_blur(gray, f.out, 5, stream);
        threshold(f.out, f.out, v.level, 255, ThresholdMode::binary, stream);
    };

    Image expected(size, u8c1, Memory::device);
    with_calls({frames.first().in, expected, stream}, FrameValues::of(7, size));
    with_parameters(frames.first(), FrameValues::of(7, size));
    absdiff(frames.first().out, expected, expected, stream);
    if (count_nonzero(expected, stream) != 0)
        throw std::runtime_error("the pipeline with parameters differs from the calls");

    const auto with_constants = [&](const Frame& f, const FrameValues& /*v*/) {
        frozen.run(f.in[0], f.out, scratch, stream);
    };

    // The three take turns, as the host's speed drifts.
    constexpr int rounds = 3;
    std::array<std::array<double, rounds>, 3> measured{};
    for (int round = 0; round < rounds; ++round) {
        measured[0][round] = microseconds_per_frame(frames, stream, with_parameters);
        measured[1][round] = microseconds_per_frame(frames, stream, with_calls);
        measured[2][round] = microseconds_per_frame(frames, stream, with_constants);
    }
    for (auto& of_one : measured) std::sort(of_one.begin(), of_one.end());
    Times times{measured[0][rounds / 2]};
    times.apart = measured[1][rounds / 2];
    times.limit = measured[2][rounds / 2];
    return times;
}

#ifdef CUIMG_FIRST_RUN_PROGRAM
Times measure_first_run() {
    const char* const command = "CUIMG_CACHE_DIR= CUIMG_WAIT_FOR_KERNELS= '" CUIMG_FIRST_RUN_PROGRAM "'";
    // NOLINTNEXTLINE(bugprone-command-processor): the command is the build's own.
    const std::unique_ptr<FILE, int (*)(FILE*)> output(popen(command, "r"), pclose);
    std::array<char, 32> line{};
    if (!output || std::fgets(line.data(), line.size(), output.get()) == nullptr)
        throw std::runtime_error("cuimg_first_run failed");
    return {std::stod(line.data())};
}
#endif

}  // namespace

void add_value_cases() {
    add_case("parameters_warp_edges_u8c3/64", [] { return measure_tracking({64, 64}); });
    add_case("parameters_warp_edges_u8c3/1080p", [] { return measure_tracking({1920, 1080}); });
    add_case("parameters_warp_edges_u8c3/4k", [] { return measure_tracking({3840, 2160}); });
#ifdef CUIMG_FIRST_RUN_PROGRAM
    add_case("first_run_blur_edges_u8c3/1080p", measure_first_run);
#endif
}

}  // namespace cuimg::bench
