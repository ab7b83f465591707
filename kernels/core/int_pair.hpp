// Two small integers in one register, so that an 8-bit filter computes two samples an instruction.
#pragma once

#include "kernels/core/byte_words.hpp"
#include "kernels/core/sample.hpp"

namespace cuimg::kernels {

// Holds low + 65536 * high, modulo 2^32. Sums and multiples of that are plain integer arithmetic: a negative
// low half borrows from the high one, and gives it back when both are made positive. Values that are
// compared or stored must be within +-32767.
struct IntPair {
    u32 bits;
};

CUIMG_FN constexpr IntPair pair_of(int low, int high) {
    return {static_cast<u32>(low) + (static_cast<u32>(high) << 16)};
}
CUIMG_FN IntPair operator+(IntPair a, IntPair b) {
    return {a.bits + b.bits};
}
CUIMG_FN IntPair multiply_add(int weight, IntPair x, IntPair sum) {
    return {static_cast<u32>(weight) * x.bits + sum.bits};
}

// Adding this makes both halves positive, and so independent u16 values.
inline constexpr u32 pair_bias = 0x80008000U;

CUIMG_FN u32 greater_halves(u32 a, u32 b) {
#ifdef __CUDA_ARCH__
    return __vmaxu2(a, b);
#else
    return greater(a & 0xFFFFU, b & 0xFFFFU) | greater(a & 0xFFFF0000U, b & 0xFFFF0000U);
#endif
}

CUIMG_FN u32 lesser_halves(u32 a, u32 b) {
#ifdef __CUDA_ARCH__
    return __vminu2(a, b);
#else
    return lesser(a & 0xFFFFU, b & 0xFFFFU) | lesser(a & 0xFFFF0000U, b & 0xFFFF0000U);
#endif
}

// lesser and greater are only for pairs whose halves are not negative.
CUIMG_FN IntPair lesser(IntPair a, IntPair b) {
    return {lesser_halves(a.bits, b.bits)};
}
CUIMG_FN IntPair greater(IntPair a, IntPair b) {
    return {greater_halves(a.bits, b.bits)};
}

CUIMG_FN int element(IntPair pair, int half) {
    return half == 0 ? static_cast<s16>(pair.bits) : static_cast<int>(pair.bits + 0x8000) >> 16;
}

CUIMG_FN IntPair absolute(IntPair a) {
    u32 biased = pair_bias + a.bits;
#ifdef __CUDA_ARCH__
    asm(""
        : "+r"(biased));  // With no other use of `a`, the bias joins the three-input addition that makes it.
#endif
    return {greater_halves(biased, 2 * pair_bias - biased) - pair_bias};
}

// Two full ints, for a sum of pairs that needs more than 16 bits.
struct WidePair {
    int halves[2];
};

// The weight is from 0 to 255, and x's halves count as unsigned.
CUIMG_FN WidePair multiply_add(int weight, IntPair x, WidePair sum) {
    const u32 only_low_then_only_high = static_cast<u32>(weight) * 0x01000001U;
    return {{static_cast<int>(dot_with_byte_pair(x.bits, only_low_then_only_high, 0, sum.halves[0])),
             static_cast<int>(dot_with_byte_pair(x.bits, only_low_then_only_high, 1, sum.halves[1]))}};
}

CUIMG_FN int element(WidePair pair, int half) {
    return pair.halves[half];
}

// Two results that need no saturating. Each is in this byte of its half, and the other byte may hold
// anything.
template <int Byte>
struct BytePair {
    u32 bits;
};

// Two samples of type T, one in the low bits of each half. For an unsigned T the pair must not be negative.
template <class T>
CUIMG_FN u32 narrow_pair(IntPair a) {
    if constexpr (is_same<T, s16>) {
        return (a.bits + pair_bias) ^ pair_bias;
    } else if constexpr (is_same<T, u8>) {
        return lesser_halves(a.bits, pair_of(highest<u8>, highest<u8>).bits);
    } else {
        return a.bits;
    }
}

}  // namespace cuimg::kernels
