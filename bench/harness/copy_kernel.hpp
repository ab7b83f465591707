#pragma once

#include <cuimg/stream.hpp>

#include <cstddef>

namespace cuimg::bench {

// A plain copy, 16 bytes a thread. The pointers and the length are multiples of 16.
void copy_with_kernel(void* dst, const void* src, std::size_t bytes, StreamRef stream);

}  // namespace cuimg::bench
