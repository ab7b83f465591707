// The blocks' shared memory, of which ASan reports any access outside a variable.
#pragma once

#include <cstddef>

namespace cuimg::simulator {

// What a block gets without opting in to more.
inline constexpr std::size_t most_shared_bytes = 48 << 10;

// Each of the kernels' static shared variables starts a slot of this size, whose rest is forbidden. So an
// offset that has wrapped around in 16 bits does not land in another variable.
inline constexpr std::size_t shared_slot_bytes = 128 << 10;

// Lets the next launch use so many bytes of dynamic shared memory, and fills them with noise.
void prepare_shared_memory(std::size_t dynamic_bytes);

// What the 32-bit addresses of shared memory count from.
char* shared_memory_origin();

}  // namespace cuimg::simulator
