// Runs a kernel's blocks on the CPU, one after the other. Each thread of a block is a fiber.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "tests/simulator/shared_memory.hpp"

namespace cuimg::simulator {

inline constexpr int warp_size = 32;

// What CUDA's built-in variables hold for the fiber that is running. Launches have only an x.
struct Index {
    unsigned x;
};
extern Index thread_index;
extern Index block_index;
extern Index block_size;
extern Index grid_size;

// Calls a kernel with its parameters, as cudaLaunchKernel is given them.
using Kernel = void (*)(void** parameters);

// Returns when the grid has finished. Any thread may call it, and launches take turns.
void run_grid(Kernel kernel, void** parameters, unsigned blocks, unsigned threads_per_block,
              const SharedMemory& shared_memory, std::size_t dynamic_shared_bytes);

// The rest is for the kernels' code. In both waits, a thread that has exited counts as having arrived.

// Waits for the block, and returns whether any of its threads gave true.
bool wait_for_block(bool vote);

// Waits for the warp, and returns the value that each lane gave. That of a lane that has exited is 0.
using LaneValues = std::array<std::uint64_t, warp_size>;
const LaneValues& exchange_in_warp(std::uint64_t value);

}  // namespace cuimg::simulator
