#include "tests/simulator/shared_memory.hpp"

#include <sanitizer/asan_interface.h>

#include <cstring>

// The linker script, shared_memory.ld, gives each of the kernels' static variables a slot of its own between
// these.
extern "C" char cuimg_shared_slots_begin[];
extern "C" char cuimg_shared_slots_end[];

// The script also makes the room for the dynamic shared memory, with a slot's gap before it.
extern "C" char cuimg_dynamic_shared_memory[];

namespace cuimg::simulator {
namespace {

constexpr std::size_t slot_bytes = 128 << 10;

// ASan has put a few forbidden bytes after each variable. This forbids the rest of its slot too, so that an
// offset that has wrapped around in 16 bits does not land in another variable.
void forbid_the_slots_gaps() {
    for (char* slot = cuimg_shared_slots_begin; slot < cuimg_shared_slots_end; slot += slot_bytes) {
        if (auto* const end = static_cast<char*>(__asan_region_is_poisoned(slot, slot_bytes)))
            __asan_poison_memory_region(end, slot + slot_bytes - end);
    }
    __asan_poison_memory_region(cuimg_shared_slots_end, 2 * slot_bytes);
}

}  // namespace

void prepare_shared_memory(std::size_t dynamic_bytes) {
    [[maybe_unused]] static const bool has_gaps = (forbid_the_slots_gaps(), true);
    __asan_poison_memory_region(cuimg_dynamic_shared_memory, most_shared_bytes);
    __asan_unpoison_memory_region(cuimg_dynamic_shared_memory, dynamic_bytes);
    std::memset(cuimg_dynamic_shared_memory, 0xA5, dynamic_bytes);
}

char* shared_memory_origin() {
    return cuimg_dynamic_shared_memory;
}

}  // namespace cuimg::simulator
