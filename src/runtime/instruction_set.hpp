// The CPU loops are plain C++ that the compiler vectorises. On x86-64 each is compiled twice, because the
// baseline has neither byte shuffles nor fused multiply-add, and the processor decides at run time.
#pragma once

#include <cstddef>
#include <cstdint>

// GCC for Windows does not align the stack for AVX.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(_WIN32)
#define CUIMG_CHOOSES_AVX2 1
#define CUIMG_AVX2 [[gnu::target("avx2,fma")]]
#endif

// Lets the compiler vectorise a loop whose output may be its input. Its own run-time check for overlap would
// choose the scalar loop then.
//
// Clang keeps that check. Its vectorize(assume_safety) would also cover the body's local variables: an array
// that stays on the stack is then shared by all the lanes, and the results are wrong.
#ifdef __clang__
#define CUIMG_INDEPENDENT_ITERATIONS _Pragma("clang loop vectorize(enable)")
#elif defined(__GNUC__)
#define CUIMG_INDEPENDENT_ITERATIONS _Pragma("GCC ivdep")
#else
#define CUIMG_INDEPENDENT_ITERATIONS
#endif

namespace cuimg::cpu {

#ifdef CUIMG_CHOOSES_AVX2
bool uses_avx2();

// Neither copy is ever inlined, so loops that call the same inner loop share its code.
template <auto Loop, class... Arguments>
CUIMG_AVX2 [[gnu::flatten, gnu::noinline]] void with_avx2(Arguments... arguments) {
    Loop(arguments...);
}

// Few processors lack AVX2, so by default their copy is compiled for size, which takes far less time.
template <auto Loop, class... Arguments>
#if !CUIMG_ALL_KERNELS
[[gnu::cold]]
#endif
[[gnu::flatten, gnu::noinline]] void
without_avx2(Arguments... arguments) {
    Loop(arguments...);
}
#endif

// Asks the cache for these bytes. They need not exist, so their address is a number and not a pointer.
inline void prefetch([[maybe_unused]] std::uintptr_t address, [[maybe_unused]] std::size_t bytes) {
#ifdef __GNUC__
    constexpr std::size_t cache_line = 64;
    for (std::size_t offset = 0; offset < bytes; offset += cache_line) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        __builtin_prefetch(reinterpret_cast<const void*>(address + offset));
    }
#endif
}

// Calls Loop, as compiled for this processor.
template <auto Loop, class... Arguments>
void vectorised(Arguments... arguments) {
#ifdef CUIMG_CHOOSES_AVX2
    uses_avx2() ? with_avx2<Loop>(arguments...) : without_avx2<Loop>(arguments...);
#else
    Loop(arguments...);
#endif
}

}  // namespace cuimg::cpu
