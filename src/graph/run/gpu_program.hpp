// The program that runs a graph on one GPU, from the moment when its kernels start to compile.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>

#include "src/graph/plan/program.hpp"

namespace cuimg {

// Safe to share between threads. Each program that it returns lasts as long as it does. The graph must
// outlive it.
class GpuProgram {
public:
    // Starts compiling the fused kernels, unless they are in a cache.
    GpuProgram(const Graph& graph, ComputeCapability gpu, Loading loading, const LoneSteps& lone = {});

    // Waits for the compiler. With Fusion::off, or if the fused kernels cannot be compiled or loaded, the
    // program goes step by step.
    const Program& lasting(const char* caller);
    // The same if that needs no waiting, or with CUIMG_WAIT_FOR_KERNELS=1. Otherwise it is null.
    const Program* lasting_if_ready(const char* caller);
    // The program for the meantime, which goes step by step. It waits only for a small kernel for each
    // formula.
    const Program& interim(const char* caller);

private:
    // The mutex is held.
    const Program& settle(const char* caller);

    const Graph& graph_;
    ComputeCapability gpu_;
    Loading loading_;
    bool always_waits_;
    std::vector<jit::PendingCompilation> compilations_;  // Those of `planned_`. They never change.

    std::mutex mutex_;
    std::optional<Program> planned_;
    std::optional<Program> interim_;
    std::optional<Program> fallback_;
    std::atomic<const Program*> lasting_ = nullptr;  // The planned one, or the fallback.
};

}  // namespace cuimg
