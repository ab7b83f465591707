// The blocks' shared memory, of which ASan reports any access outside a variable.
#pragma once

#include <cstddef>

// Where the dynamic shared memory starts, which 32-bit addresses count from. See shared_memory.ld.
extern "C" char cuimg_dynamic_shared_memory[];

namespace cuimg::simulator {

// What a block gets without opting in to more.
inline constexpr std::size_t most_shared_bytes = 48 << 10;

// Each of the kernels' static shared variables starts a slot of this size, whose rest is forbidden. So an
// offset that has wrapped around in 16 bits does not land in another variable.
inline constexpr std::size_t shared_slot_bytes = 128 << 10;

// The test program has one for the library's kernels, and each generated kernel has its own.
class SharedMemory {
public:
    // `module` is a handle for dlsym().
    explicit SharedMemory(void* module);

    // Lets the next launch use so many bytes of dynamic shared memory, and fills them with noise.
    void prepare(std::size_t dynamic_bytes) const;

private:
    char* dynamic_;
};

}  // namespace cuimg::simulator
