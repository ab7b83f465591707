#include "tests/simulator/shared_memory.hpp"

#include <dlfcn.h>
#include <link.h>
#include <sanitizer/asan_interface.h>

#include <cstdlib>
#include <cstring>
#include <iostream>

// The linker script, shared_memory.ld, puts the kernels' static variables between these.
extern "C" char cuimg_shared_slots_begin[];
extern "C" char cuimg_shared_slots_end[];

// The script also makes the room for the dynamic shared memory, with a slot's gap before it.
extern "C" char cuimg_dynamic_shared_memory[];

namespace cuimg::simulator {
namespace {

// The compiler leaves a template's static variables unguarded. The program exports them, so their sizes can
// be looked up.
void forbid_the_slots_gaps() {
    char* slot = cuimg_shared_slots_begin;
    do {
        Dl_info info{};
        void* symbol = nullptr;
        if (dladdr1(slot, &info, &symbol, RTLD_DL_SYMENT) == 0 || symbol == nullptr) {
            std::cerr << "simulator: a slot of shared memory has no exported variable\n";
            std::abort();
        }
        const std::size_t bytes = static_cast<const ElfW(Sym)*>(symbol)->st_size;
        __asan_poison_memory_region(slot + bytes, shared_slot_bytes - bytes);
        slot += shared_slot_bytes;
    } while (slot < cuimg_shared_slots_end);
    __asan_poison_memory_region(cuimg_shared_slots_end, 2 * shared_slot_bytes);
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
