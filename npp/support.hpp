// The stream and the memory behind the generated functions.
#pragma once

#include <npp.h>

#include <cstddef>

namespace cuimg::npp {

// A context with only the stream of nppSetStream in it, which is all that our functions read.
NppStreamContext current_context() noexcept;

// Null, and a step of 0, if that fails.
void* allocate(NppiSize size, std::size_t pixel_bytes, int* step) noexcept;

}  // namespace cuimg::npp
