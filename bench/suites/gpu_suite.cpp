// Checks and times the GPU's cases.
#include <algorithm>
#include <array>
#include <iostream>
#include <memory>

#include "bench/cases/cases.hpp"
#include "bench/cases/recipe_cases.hpp"
#include "bench/harness/agreement.hpp"
#include "bench/harness/copy_kernel.hpp"
#include "bench/harness/frames.hpp"
#include "bench/harness/timing.hpp"
#include "bench/harness/wall_clock.hpp"
#include "bench/npp/peer.hpp"
#include "bench/suites/suites.hpp"

namespace cuimg::bench {
namespace {

struct NamedSize {
    const char* name;
    Size size;
};

constexpr NamedSize full_hd{"1080p", {1920, 1080}};
constexpr NamedSize uhd{"4k", {3840, 2160}};
constexpr std::array<NamedSize, 4> frame_sizes{{{"720p", {1280, 720}}, full_hd, uhd, {"8k", {7680, 4320}}}};

// Fetching whole images would take the sweep many minutes.
constexpr int rows_checked_in_sweep = 24;

double microseconds(const Call& call, Launching launching, const Frames& frames, const Stream& stream) {
    const bool on_gpu = frames.first().out.empty() || frames.first().out.memory() == Memory::device;
    const auto time_on_gpu =
        launching == Launching::in_a_graph ? microseconds_per_call : stream_microseconds_per_call;
    const auto time = on_gpu ? time_on_gpu : wall_microseconds_per_call;
    return time(stream, static_cast<int>(frames.all().size()), [&](int set) { call(frames.all()[set]); });
}

// How a program without cuimg takes a host image through the GPU: upload, NPP and download on one stream.
Call with_transfers(const Call& peer, const Frame& model, const Stream& stream) {
    const auto src = std::make_shared<Image>(upload(model.in[0], stream));
    const auto dst = std::make_shared<Image>(upload(model.out, stream));
    return [=, &stream](const Frame& frame) {
        start_transfer(frame.in[0], *src, stream);
        peer({{*src}, *dst, stream});
        start_transfer(*dst, frame.out, stream);
    };
}

struct Candidate {
    Route route;
    double difference;
    double rough_time;
};

// The routes whose results are right, with the one that seems fastest first.
std::vector<Candidate> candidates(const Case& test, const Frames& frames, const Stream& stream) {
    std::vector<Candidate> found;
    for (Route& route : npp_routes(test.name, frames.all(), stream)) {
        if (test.memory != Memory::device) route.call = with_transfers(route.call, frames.first(), stream);
        const double difference = peer_difference(test, route, frames.first());
        if (difference > most_peer_difference) {
            std::cerr << test.name << ": left out " << route.name << ", whose result differs by "
                      << difference << '\n';
            continue;
        }
        found.push_back(
            {route, difference, rough_microseconds(stream, [&] { route.call(frames.all().back()); })});
    }
    std::sort(found.begin(), found.end(),
              [](const Candidate& a, const Candidate& b) { return a.rough_time < b.rough_time; });
    return found;
}

void time_peer(const Case& test, const Frames& frames, const Stream& stream, Times& times) {
    constexpr double hopeless = 1.3;  // Timing every slow route in full would take the sweep many minutes.
    // In microseconds. Launches and caches hardly count for so long a call.
    constexpr double long_call = 3000;
    const std::vector<Candidate> all = candidates(test, frames, stream);
    for (const auto& [route, difference, rough_time] : all) {
        if (rough_time > hopeless * all.front().rough_time) break;
        const Launching launching =
            test.launching == Launching::in_a_graph ? route.launching : test.launching;
        const double time =
            rough_time > long_call ? rough_time : microseconds(route.call, launching, frames, stream);
        if (times.peer && *times.peer <= time) continue;
        times.peer = time;
        times.peer_difference = difference;
        times.peer_route = route.name;
    }
}

double limit_of(const Case& test, Size size, const Stream& stream) {
    if (test.memory != Memory::device)
        return transfer_microseconds(stream, size, test.inputs[0], test.output);
    const auto time = test.launching == Launching::in_a_graph ? copy_microseconds : stream_copy_microseconds;
    return time(stream, bytes_moved(test, size));
}

Times measure(const Case& test, Size size, int checked_rows) {
    const Stream stream;
    check_against_cpu(test, Frames(test, {size.width, checked_rows}, 1, stream).first());
    const Frames frames(test, size, buffer_sets(bytes_moved(test, size)), stream);
    Times times{microseconds(test.cuimg, test.launching, frames, stream)};
    times.limit = limit_of(test, size, stream);
    if (test.apart) times.apart = microseconds(test.apart(size, test.memory), test.launching, frames, stream);
    time_peer(test, frames, stream, times);
    return times;
}

Times measure_call_overhead() {
    const std::vector<Case> cases = single_calls();
    const Case& test = *std::find_if(cases.begin(), cases.end(),
                                     [](const Case& each) { return each.name == "add_constant_u8c3"; });
    constexpr Size size{64, 64};
    const Stream stream;
    const Frames frames(test, size, 1, stream);
    const Frame& frame = frames.first();
    check_against_cpu(test, frame);
    Times times{microseconds_per_launch(stream, [&] { test.cuimg(frame); })};
    times.limit = microseconds_per_launch(stream, [&] {
        copy_with_kernel(frame.out.data(), frame.in[0].data(), frame.out.pitch() * size.height, stream);
    });
    const std::vector<Route> routes = npp_routes(test.name, frames.all(), stream);
    if (!routes.empty()) times.peer = microseconds_per_launch(stream, [&] { routes[0].call(frame); });
    return times;
}

void add_at(const NamedSize& named, const Case& test, int checked_rows) {
    const Size size{named.size.width - (test.layout == Layout::unaligned ? 1 : 0), named.size.height};
    add_case(test.name + "/" + named.name, [=] { return measure(test, size, checked_rows); });
}

}  // namespace

void add_gpu_cases() {
    for (const Case& test : recipe_cases()) {
        add_at(full_hd, test, full_hd.size.height);
        if (test.name == "job_camera") add_at(uhd, test, uhd.size.height);
    }
    for (const auto& cases :
         {single_calls(), chains(), graphs(), fused_geometry_cases(), measuring_cases()}) {
        for (const Case& test : cases) {
            for (const NamedSize& size : frame_sizes) add_at(size, test, size.size.height);
        }
    }
    add_case("call_overhead/64", measure_call_overhead);
    for (const Case& test : swept_cases()) add_at(uhd, test, rows_checked_in_sweep);
}

}  // namespace cuimg::bench
