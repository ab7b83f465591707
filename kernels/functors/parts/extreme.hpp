// The lesser or the greater of two values, for erosion and dilation.
#pragma once

#include "kernels/core/simd.hpp"

namespace cuimg::kernels {

struct Keeps {
    struct Least;
    struct Greatest;
};

// Four bytes, as the high bytes of four 16-bit halves, which a GPU can compare two at a time. The low bytes
// may hold anything.
struct SpreadBytes {
    u32 even;
    u32 odd;

    CUIMG_FN static SpreadBytes of(u32 bytes) { return {bytes << 8, bytes}; }
#ifdef __CUDACC__
    CUIMG_DEVICE u32 bytes() const {
        return __byte_perm(even, odd, 0x7351);
    }
#endif
};

template <class Which>
struct KeptExtreme {
    static constexpr bool is_least = is_same<Which, Keeps::Least>;

    // A NaN always loses, and -0 is below 0. So any grouping of a window's samples gives the same result.
    CUIMG_FN static float of(float a, float b) {
#ifdef __CUDA_ARCH__
        return is_least ? fminf(a, b) : fmaxf(a, b);
#else
        const u32 of_equals =
            is_least ? bit_cast<u32>(a) | bit_cast<u32>(b) : bit_cast<u32>(a) & bit_cast<u32>(b);
        const float of_numbers = is_least ? lesser(a, b) : greater(a, b);
        const float of_any = is_nan(a) ? b : of_numbers;
        return a == b ? bit_cast<float>(of_equals) : of_any;
#endif
    }
    CUIMG_FN static u8 of(u8 a, u8 b) {
        return is_least ? lesser(a, b) : greater(a, b);
    }
    CUIMG_FN static int of(int a, int b) {
        return is_least ? lesser(a, b) : greater(a, b);
    }
    CUIMG_FN static IntPair of(IntPair a, IntPair b) {
        return is_least ? lesser(a, b) : greater(a, b);
    }
    template <class Several>
    CUIMG_FN static Several of(const Several& a, const Several& b) {
        return each_pair(a, b, [](auto first, auto second) { return of(first, second); });
    }

    CUIMG_FN float operator()(float a, float b) const {
        return of(a, b);
    }
    CUIMG_FN SpreadBytes operator()(SpreadBytes a, SpreadBytes b) const {
        return {of(IntPair{a.even}, IntPair{b.even}).bits, of(IntPair{a.odd}, IntPair{b.odd}).bits};
    }
};

}  // namespace cuimg::kernels
