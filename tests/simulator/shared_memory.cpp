#include "tests/simulator/shared_memory.hpp"

#include <dlfcn.h>
#include <link.h>
#include <sanitizer/asan_interface.h>

#include <cstring>

#include "tests/simulator/failure.hpp"

namespace cuimg::simulator {
namespace {

char* place_in(void* module, const char* name) {
    void* const address = dlsym(module, name);
    if (address == nullptr) abort_with(std::string("shared_memory.ld's ") + name + " is not exported");
    return static_cast<char*>(address);
}

// The compiler leaves a template's static variables unguarded. They are exported, so their sizes can be
// looked up.
std::size_t bytes_of_variable(const char* slot) {
    Dl_info info{};
    void* symbol = nullptr;
    if (dladdr1(slot, &info, &symbol, RTLD_DL_SYMENT) == 0 || symbol == nullptr)
        abort_with("a slot of shared memory has no exported variable");
    return static_cast<const ElfW(Sym)*>(symbol)->st_size;
}

}  // namespace

SharedMemory::SharedMemory(void* module) : dynamic_(place_in(module, "cuimg_dynamic_shared_memory")) {
    char* const begin = place_in(module, "cuimg_shared_memory_begin");
    __asan_poison_memory_region(begin, dynamic_ + shared_slot_bytes - begin);
    for (char* slot = begin + shared_slot_bytes; slot < dynamic_ - shared_slot_bytes;
         slot += shared_slot_bytes)
        __asan_unpoison_memory_region(slot, bytes_of_variable(slot));
}

void SharedMemory::prepare(std::size_t dynamic_bytes) const {
    __asan_poison_memory_region(dynamic_, most_shared_bytes);
    __asan_unpoison_memory_region(dynamic_, dynamic_bytes);
    std::memset(dynamic_, 0xA5, dynamic_bytes);
}

}  // namespace cuimg::simulator
