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

    // Of equal values, such as 0 and -0, it keeps `a`.
    template <class Value>
    CUIMG_FN static Value of(const Value& a, const Value& b) {
        return is_least ? lesser(a, b) : greater(a, b);
    }

    // Here a NaN always loses, so any grouping of a row of values gives the same result.
    CUIMG_FN float operator()(float a, float b) const { return is_nan(a) ? b : of(a, b); }
    CUIMG_FN SpreadBytes operator()(SpreadBytes a, SpreadBytes b) const {
        return {of(IntPair{a.even}, IntPair{b.even}).bits, of(IntPair{a.odd}, IntPair{b.odd}).bits};
    }

    // Along a rectangle's row or column, a NaN wins if it comes first, as it does in a chain of of().
    CUIMG_FN static float unless_nan(float first, float extreme) { return is_nan(first) ? first : extreme; }
};

}  // namespace cuimg::kernels
