// What the simulated runtime and driver have in common.
#pragma once

#include <string>

#include "tests/simulator/shared_memory.hpp"

namespace cuimg::simulator {

// A T4 with fewer multiprocessors, so that small images already take several waves.
inline constexpr int architecture = 75;
inline constexpr int multiprocessors = 4;
inline constexpr int resident_threads = 1024;
inline constexpr int shared_bytes = 64 << 10;

inline bool can_launch(unsigned blocks, unsigned threads_per_block, std::size_t dynamic_shared_bytes) {
    return blocks != 0 && threads_per_block <= resident_threads && dynamic_shared_bytes <= most_shared_bytes;
}

// For a context, a stream or an event, none of which has any state.
template <class Handle>
Handle any_handle() {
    static char place;
    return reinterpret_cast<Handle>(&place);
}

// The address of the driver's function of that name.
void* driver_function(const std::string& name);

}  // namespace cuimg::simulator
