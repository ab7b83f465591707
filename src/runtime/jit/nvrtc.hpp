// NVRTC, loaded when it is first needed. These throw Unavailable.
#pragma once

#include <cuimg/gpu.hpp>

#include <string>
#include <vector>

namespace cuimg::jit {

// Such as "13.0".
std::string nvrtc_version();

std::vector<std::string> nvrtc_options(ComputeCapability gpu);

// Machine code, or PTX for a GPU that is newer than NVRTC. The source may include the embedded headers.
std::string nvrtc_compile(const std::string& source, const std::vector<std::string>& options);

}  // namespace cuimg::jit
