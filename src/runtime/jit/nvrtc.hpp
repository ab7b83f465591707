// NVRTC, loaded when it is first needed.
#pragma once

#include <cuimg/gpu.hpp>

#include <string>

namespace cuimg::jit {

// The options that decide the code, apart from the architecture, with spaces between them.
inline constexpr const char* nvrtc_settings = "--std=c++17 --fmad=false --device-as-default-execution-space";

// Machine code, or PTX for a GPU that is newer than NVRTC. The source may include the embedded headers.
// Throws Unavailable.
std::string nvrtc_compile(const std::string& source, ComputeCapability gpu);

}  // namespace cuimg::jit
