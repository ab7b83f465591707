#include "src/runtime/instruction_set.hpp"

#include <cstdlib>

namespace cuimg::cpu {

#ifdef CUIMG_CHOOSES_AVX2
bool uses_avx2() {
    static const bool chosen = [] {
        __builtin_cpu_init();  // The first call may come from a user's static initialiser.
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
               std::getenv("CUIMG_NO_AVX2") == nullptr;
    }();
    return chosen;
}
#endif

}  // namespace cuimg::cpu
