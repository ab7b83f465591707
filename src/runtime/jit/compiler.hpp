// Compiles a kernel once: it is kept in the process, and on disk for the next.
#pragma once

#include <cuimg/gpu.hpp>

#include <chrono>
#include <cstddef>
#include <string>

#include "src/runtime/jit/unavailable.hpp"

namespace cuimg::jit {

enum class Origin { compiler, disk, process };

struct Compilation {
    const std::string* code;  // It lasts as long as the process.
    Origin origin;
    std::chrono::milliseconds time;
};

// Throws Unavailable.
Compilation compile(const std::string& source, ComputeCapability gpu);

// The most bytes that a kernel's parameters may have.
std::size_t parameter_bytes(ComputeCapability gpu);

}  // namespace cuimg::jit
