// The headers under kernels/, embedded in the library for NVRTC.
#pragma once

#include <vector>

namespace cuimg::jit {

struct Header {
    const char* path;
    const char* text;
};

std::vector<Header> headers();

// Changes whenever one of them does.
const char* headers_digest();

}  // namespace cuimg::jit
