// The sample types, and the conversions between them and the types that functors compute in.
#pragma once

#include "kernels/core/base.hpp"
#include "kernels/core/half.hpp"
#include "kernels/core/type_list.hpp"

namespace cuimg::kernels {

using IntegerTypes = TypeList<u8, u16, s16, s32>;
using FloatTypes = TypeList<f16, f32>;
using SampleTypes = Join<IntegerTypes, FloatTypes>;

// One type of each size, for functors that only move bits.
using BitPatterns = TypeList<u8, u16, s32>;

template <class T>
inline constexpr bool is_float = is_same<T, f16> || is_same<T, f32>;
template <class T>
inline constexpr bool is_unsigned = is_same<T, u8> || is_same<T, u16>;

// The range of an integer sample type.
template <class T>
inline constexpr int highest = static_cast<int>((1ULL << (8 * sizeof(T) - (is_unsigned<T> ? 0 : 1))) - 1);
template <class T>
inline constexpr int lowest = is_unsigned<T> ? 0 : -highest<T> - 1;

// The narrowest floating-point type that holds every value of all these sample types.
template <class... Samples>
using Real = Conditional<(is_same<Samples, s32> || ...), double, float>;

// A type with room for the sum or difference of two samples.
template <class T>
using Wide = Conditional<is_float<T>, float, Conditional<is_same<T, s32>, s64, int>>;

template <class To, class T>
CUIMG_FN To widen(T x) {
    if constexpr (is_same<T, f16>) {
        return to_float(x);
    } else {
        return static_cast<To>(x);
    }
}

// Widens without the GPU's conversion unit, which has a quarter of the speed. An unsigned sample goes
// straight into the significand of 2^23.
template <class T>
CUIMG_FN float quickly_to_float(T x) {
    if constexpr (is_unsigned<T>) {
        return bit_cast<float>(bit_cast<u32>(0x1p23F) | x) - 0x1p23F;
    } else {
        return widen<float>(x);
    }
}

template <class T>
using Bits = Conditional<sizeof(T) == 1, u8, Conditional<sizeof(T) == 2, u16, u32>>;

template <class T>
CUIMG_FN u32 to_bits(T x) {
    return bit_cast<Bits<T>>(x);
}
template <class T>
CUIMG_FN T from_bits(u32 bits) {
    return bit_cast<T>(static_cast<Bits<T>>(bits));
}

// The magic number for rounding: `x + integers_only` has no bits left for a fraction, so the addition rounds
// x half to even. That works while |x| is below a third of the number. A larger x is not rounded, but still
// saturates correctly.
template <class Float>
inline constexpr Float integers_only = is_same<Float, float> ? 0x1.8p23 : 0x1.8p52;

// Rounds half to even, clamps to an integer type, and turns NaN into 0.
template <class T, class Float>
CUIMG_FN T round_to_integer(Float x) {
#ifdef __CUDA_ARCH__
    if constexpr (is_same<Float, double>) {
        return static_cast<T>(is_nan(x) ? 0 : clamp(__double2int_rn(x), lowest<T>, highest<T>));
    } else {
        int result;
        if constexpr (is_same<T, u8>) asm("cvt.rni.sat.u8.f32 %0, %1;" : "=r"(result) : "f"(x));
        if constexpr (is_same<T, u16>) asm("cvt.rni.sat.u16.f32 %0, %1;" : "=r"(result) : "f"(x));
        if constexpr (is_same<T, s16>) asm("cvt.rni.sat.s16.f32 %0, %1;" : "=r"(result) : "f"(x));
        if constexpr (is_same<T, s32>) result = __float2int_rn(x);
        return static_cast<T>(result);
    }
#else
    // Unlike lrint, this vectorises.
    using Work = Conditional<is_same<T, s32>, double, Float>;
    const Work sum = (is_unsigned<T> || !is_nan(x) ? x : 0) + integers_only<Work>;
    // The sum's bits are clamped as an integer, which compiles without branches.
    using Whole = Conditional<is_same<Work, float>, s32, s64>;
    const auto bits = bit_cast<Whole>(sum > 0 ? sum : 0);
    const auto zero = bit_cast<Whole>(Work{integers_only<Work>});
    return static_cast<T>(clamp<Whole>(bits - zero, lowest<T>, highest<T>));
#endif
}

// A tie goes up, as in OpenCV's fixed-point code. The result has yet to be saturated to T, which is unsigned.
template <class T>
CUIMG_FN int round_half_up(float x) {
    static_assert(is_unsigned<T>);
    const float shifted = x + 0.5F;
#ifdef __CUDA_ARCH__
    return __float2int_rz(shifted);
#else
    return static_cast<int>(shifted > 0 ? lesser<float>(shifted, highest<T>) : 0);
#endif
}

// A computed value as a sample: rounded half to even, and saturated if the sample is an integer.
template <class T, class Value>
CUIMG_FN T narrow(Value x) {
    if constexpr (is_same<T, f32>) {
        return static_cast<float>(x);
    } else if constexpr (is_same<T, f16>) {
        return to_half(static_cast<float>(x));
    } else if constexpr (is_same<Value, float> || is_same<Value, double>) {
        return round_to_integer<T>(x);
    } else {
        return static_cast<T>(clamp<Value>(x, lowest<T>, highest<T>));
    }
}

}  // namespace cuimg::kernels
