// How cases reach Google Benchmark.
#pragma once

#include <benchmark/benchmark.h>

#include <optional>
#include <string>

namespace cuimg::bench {

// In microseconds.
struct Times {
    double cuimg;
    std::optional<double> peer{};
    std::optional<double> limit{};
    std::optional<double> apart{};  // A chain's steps as direct calls.

    // Which of the peer's routes was the fastest, and how far its result is from cuimg's.
    std::string peer_route{};
    std::optional<double> peer_difference{};
};

// `measure()` gives the Times, and does its own repeating.
template <class Measure>
void add_case(const std::string& name, const Measure& measure) {
    const auto report = [measure](benchmark::State& state) {
        while (state.KeepRunning()) {
            const Times times = measure();
            state.SetIterationTime(times.cuimg * 1e-6);
            state.counters["cuimg_us"] = times.cuimg;
            if (times.peer) state.counters["peer_us"] = *times.peer;
            if (times.limit) state.counters["limit_us"] = *times.limit;
            if (times.apart) state.counters["apart_us"] = *times.apart;
            if (times.peer_difference) state.counters["peer_difference"] = *times.peer_difference;
            state.SetLabel(times.peer_route);
        }
    };
    benchmark::RegisterBenchmark(name.c_str(), report)
        ->Iterations(1)
        ->UseManualTime()
        ->Unit(benchmark::kMicrosecond);
}

void add_gpu_cases();
void add_value_cases();
void add_cpu_cases();
void add_cpu_pipeline_cases();

}  // namespace cuimg::bench
