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

}  // namespace cuimg::kernels
