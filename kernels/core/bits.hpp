// Counting and finding the bits that are set.
#pragma once

#include "kernels/core/base.hpp"

#ifndef __CUDA_ARCH__
#include <bitset>
#endif

namespace cuimg::kernels {

CUIMG_FN int count_bits(u64 bits) {
#ifdef __CUDA_ARCH__
    return __popcll(bits);
#else
    return static_cast<int>(std::bitset<64>(bits).count());
#endif
}

// highest_bit() and lowest_bit() search only this many low bits, as the CPU goes through a double.
inline constexpr int searchable_bits = 53;

// For highest_bit() and lowest_bit(), `bits` must not be 0.
CUIMG_FN int highest_bit(u64 bits) {
#ifdef __CUDA_ARCH__
    return 63 - __clzll(bits);
#else
    return static_cast<int>(bit_cast<u64>(static_cast<double>(bits)) >> 52) - 1023;  // The exponent.
#endif
}

CUIMG_FN int lowest_bit(u64 bits) {
    return highest_bit(bits & (0 - bits));
}

CUIMG_FN int leading_zeros(u32 bits) {
#ifdef __CUDA_ARCH__
    return __clz(static_cast<int>(bits));
#else
    return bits == 0 ? 32 : 31 - highest_bit(bits);
#endif
}

CUIMG_FN int leading_zeros(u64 bits) {
    const auto high = static_cast<u32>(bits >> 32);
    return high != 0 ? leading_zeros(high) : 32 + leading_zeros(static_cast<u32>(bits));
}

}  // namespace cuimg::kernels
