// Compiles a kernel once, in a thread of its own. It is kept in the process, and on disk for the next.
//
// Nothing here calls CUDA. A fork, and the end of the process, wait for the compilations that are under way.
#pragma once

#include <cuimg/gpu.hpp>

#include <chrono>
#include <cstddef>
#include <future>
#include <string>

#include "src/runtime/jit/unavailable.hpp"

namespace cuimg::jit {

enum class Origin { compiler, disk, process };

struct Compilation {
    const std::string* code = nullptr;  // The code lasts as long as the process.
    Origin origin = Origin::compiler;
    std::chrono::milliseconds time{};
    std::string cache_remark{};  // Why the disk cache could not be used. It is empty if it could.
};

// A handle that may be dropped at any time. The compilation then goes on.
class PendingCompilation {
public:
    PendingCompilation(std::shared_future<Compilation> result, bool was_requested_before)
        : result_(std::move(result)), was_requested_before_(was_requested_before) {}

    bool is_ready() const;
    void wait() const { result_.wait(); }
    // Waits. Throws Unavailable.
    Compilation get() const;

private:
    std::shared_future<Compilation> result_;
    bool was_requested_before_;
};

enum class Urgency {
    background,  // Compilations take turns, as each needs a core and hundreds of megabytes.
    awaited,     // The compilation starts at once.
};

// A kernel that is in either cache is ready on return, and needs no NVRTC.
PendingCompilation start_compiling(const std::string& source, ComputeCapability gpu, Urgency urgency);

// The most bytes that a kernel's parameters may have.
std::size_t parameter_bytes(ComputeCapability gpu);

}  // namespace cuimg::jit
