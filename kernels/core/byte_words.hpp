// Four bytes at a time in one word, for functors' `packed`.
#pragma once

#include "kernels/core/base.hpp"

namespace cuimg::kernels {

CUIMG_FN constexpr u32 in_each_byte(u32 byte) {
    return byte * 0x01010101U;
}

// Fills each byte with its top bit.
CUIMG_FN u32 spread_signs(u32 bytes) {
#ifdef __CUDA_ARCH__
    asm("prmt.b32 %0, %0, 0, 0xBA98;" : "+r"(bytes));
    return bytes;
#else
    return (bytes >> 7 & 0x01010101U) * 0xFFU;
#endif
}

// The sums of the bytes' low 7 bits, which cannot carry into the next byte.
CUIMG_FN u32 low_sums(u32 a, u32 b) {
    return (a & in_each_byte(0x7F)) + (b & in_each_byte(0x7F));
}

// All ones in each byte where the sum is above 255.
CUIMG_FN u32 carries(u32 a, u32 b) {
    return spread_signs((a & b) | ((a | b) & low_sums(a, b)));
}

CUIMG_FN u32 saturated_sums(u32 a, u32 b) {
    return (low_sums(a, b) ^ ((a ^ b) & in_each_byte(0x80))) | carries(a, b);
}

// All ones in each byte where a > b.
CUIMG_FN u32 bytes_above(u32 a, u32 b) {
    return carries(a, ~b);
}

// `sum` plus the two 16-bit halves of `halves`, times two bytes of `bytes`: its first two if `pair` is 0, and
// otherwise its last two. All are unsigned.
CUIMG_FN u32 dot_with_byte_pair(u32 halves, u32 bytes, int pair, u32 sum) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 610
    if (pair == 0) asm("dp2a.lo.u32.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(halves), "r"(bytes));
    if (pair != 0) asm("dp2a.hi.u32.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(halves), "r"(bytes));
    return sum;
#else
    bytes >>= 16 * pair;
    return sum + (halves & 0xFFFF) * (bytes & 0xFF) + (halves >> 16) * (bytes >> 8 & 0xFF);
#endif
}

// The same with signed halves.
CUIMG_FN int signed_dot_with_byte_pair(u32 halves, u32 bytes, int pair, int sum) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 610
    if (pair == 0) asm("dp2a.lo.s32.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(halves), "r"(bytes));
    if (pair != 0) asm("dp2a.hi.s32.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(halves), "r"(bytes));
    return sum;
#else
    bytes >>= 16 * pair;
    return sum + static_cast<s16>(halves) * static_cast<u8>(bytes) +
           static_cast<s16>(halves >> 16) * static_cast<u8>(bytes >> 8);
#endif
}

// `sum` plus the products of the four pairs of bytes. Those of `a` are u8 or s8, and those of `b` are u8.
template <class A = u8>
CUIMG_FN u32 dot_of_bytes(u32 a, u32 b, u32 sum) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 610
    if constexpr (is_same<A, s8>) {
        asm("dp4a.s32.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b));
    } else {
        asm("dp4a.u32.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b));
    }
#else
    for (int shift = 0; shift < 32; shift += 8)
        sum += static_cast<A>(a >> shift) * static_cast<u8>(b >> shift);
#endif
    return sum;
}

// A word made of bits 16 to 23 of each argument.
CUIMG_FN u32 third_bytes(u32 a, u32 b, u32 c, u32 d) {
#ifdef __CUDA_ARCH__
    return __byte_perm(__byte_perm(a, b, 0x62), __byte_perm(c, d, 0x62), 0x5410);
#else
    return (a >> 16 & 0xFF) | (b >> 8 & 0xFF00) | (c & 0xFF0000) | (d << 8 & 0xFF000000);
#endif
}

}  // namespace cuimg::kernels
