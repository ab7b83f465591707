// IEEE binary16, as storage only: arithmetic is done in float.
#pragma once

#include "kernels/core/base.hpp"

namespace cuimg::kernels {

struct f16 {
    u16 bits;
};

CUIMG_FN float to_float(f16 x) {
#ifdef __CUDA_ARCH__
    float result;
    asm("cvt.f32.f16 %0, %1;" : "=f"(result) : "h"(x.bits));
    return result;
#else
    // Moved into a float's fields, a half's exponent is 112 too small. Multiplying by 2^112 corrects that,
    // and also normalises subnormals.
    const u32 fields = (x.bits & 0x7FFFU) << 13;
    const u32 finite = bit_cast<u32>(bit_cast<float>(fields) * 0x1p112F);
    const u32 magnitude = fields >= (0x7C00U << 13) ? fields | 0x7F800000U : finite;
    return bit_cast<float>(magnitude | (x.bits & 0x8000U) << 16);
#endif
}

// Rounds half to even, and overflows to infinity.
CUIMG_FN f16 to_half(float x) {
#ifdef __CUDA_ARCH__
    f16 result;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(result.bits) : "f"(x));
    return result;
#else
    // Adding a power of two 2^13 times as large leaves 11 bits of x, rounded, at the end of the sum.
    const float magnitude = lesser(absolute(x), 65536.0F);
    const u32 exponent =
        greater(bit_cast<u32>(magnitude) >> 23, 113U);  // All subnormal results use the smallest such power.
    const u32 power = (exponent + 13) << 23;
    const u32 significand = bit_cast<u32>(magnitude + bit_cast<float>(power)) - power;
    const u32 bits = is_nan(x) ? 0x7E00U : ((exponent - 113) << 10) + significand;
    return {static_cast<u16>(bits | (bit_cast<u32>(x) >> 16 & 0x8000U))};
#endif
}

}  // namespace cuimg::kernels
