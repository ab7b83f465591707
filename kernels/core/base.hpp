// The few basics that a standard library would provide. Everything under kernels/ is also compiled by NVRTC,
// which has none, so these headers include only each other.
#pragma once

#if !defined(__CUDACC__) && \
    (defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__))
#error "cuimg gives wrong results if it is compiled with -ffast-math, so take that option off its targets"
#endif

#ifdef __CUDACC__
#define CUIMG_FN __host__ __device__ __forceinline__
#define CUIMG_DEVICE __device__ __forceinline__
// For a less usual path that many kernels share. nvcc then optimises it once for a file, not once for a
// kernel.
//
// All lanes of a warp must make the call, or the others must just wait for it. nvcc 13.0 lets the function
// overwrite uniform registers that lanes in the other branch of an `if` still need.
#define CUIMG_OUT_OF_LINE __device__ __noinline__
// For a long lambda that is called in several places, and whose captures must stay in registers. With
// MSVC as its host compiler, nvcc has no such attribute.
#ifdef _MSC_VER
#define CUIMG_ALWAYS_INLINE
#else
#define CUIMG_ALWAYS_INLINE __attribute__((always_inline))
#endif
#else
#define CUIMG_FN inline
#endif

#ifdef __CUDA_ARCH__
#define CUIMG_UNROLL _Pragma("unroll")
#define CUIMG_UNROLL_TWICE _Pragma("unroll 2")
#define CUIMG_UNROLL_FOUR_TIMES _Pragma("unroll 4")
#define CUIMG_KEEP_ROLLED _Pragma("unroll 1")
#else
#define CUIMG_UNROLL
#define CUIMG_UNROLL_TWICE
#define CUIMG_UNROLL_FOUR_TIMES
#define CUIMG_KEEP_ROLLED
#include <cmath>
#include <cstring>
#endif

// For a loop inside one that the CPU is to vectorise.
#if defined(__GNUC__) && !defined(__CUDACC__)
#define CUIMG_UNROLL_ON_CPU_TOO _Pragma("GCC unroll 64")
#else
#define CUIMG_UNROLL_ON_CPU_TOO CUIMG_UNROLL
#endif

namespace cuimg::kernels {

// Whether this is a pipeline's kernel, which NVRTC compiles.
#ifdef __CUDACC_RTC__
inline constexpr bool is_generated = true;
#else
inline constexpr bool is_generated = false;
#endif

using u8 = unsigned char;
using u16 = unsigned short;
using s8 = signed char;
using s16 = short;
using u32 = unsigned int;
using s32 = int;
using u64 = unsigned long long;
using s64 = long long;
using f32 = float;

#ifdef __CUDA_ARCH__
constexpr bool is_gpu_code = true;
#else
constexpr bool is_gpu_code = false;
#endif

template <class A, class B>
inline constexpr bool is_same = false;
template <class A>
inline constexpr bool is_same<A, A> = true;

template <bool Condition, class Then, class Else>
struct Choice {
    using Type = Else;
};
template <class Then, class Else>
struct Choice<true, Then, Else> {
    using Type = Then;
};
template <bool Condition, class Then, class Else>
using Conditional = typename Choice<Condition, Then, Else>::Type;

template <class T>
inline constexpr int size_of = static_cast<int>(sizeof(T));

template <class To, class From>
CUIMG_FN To bit_cast(const From& from) {
    static_assert(sizeof(To) == sizeof(From));
    To to;
    memcpy(static_cast<void*>(&to), &from, sizeof(To));
    return to;
}

// For floats these are comparisons, not fmin and fmax, so that NaN and -0 come out the same everywhere.
template <class T>
CUIMG_FN constexpr T lesser(T a, T b) {
    return b < a ? b : a;
}
template <class T>
CUIMG_FN constexpr T greater(T a, T b) {
    return a < b ? b : a;
}
template <class T>
CUIMG_FN constexpr T clamp(T x, T low, T high) {
    return lesser(greater(x, low), high);
}

CUIMG_FN constexpr int absolute(int x) {
    return x < 0 ? -x : x;
}
CUIMG_FN constexpr s64 absolute(s64 x) {
    return x < 0 ? -x : x;
}
CUIMG_FN float absolute(float x) {
    return fabsf(x);
}
CUIMG_FN double absolute(double x) {
    return fabs(x);
}

CUIMG_FN float round_down(float x) {
    return floorf(x);
}
CUIMG_FN double round_down(double x) {
    return ::floor(x);
}

CUIMG_FN float round_toward_zero(float x) {
    return truncf(x);
}
CUIMG_FN double round_toward_zero(double x) {
    return trunc(x);
}
CUIMG_FN float with_sign_of(float magnitude, float x) {
    return copysignf(magnitude, x);
}
CUIMG_FN double with_sign_of(double magnitude, double x) {
    return copysign(magnitude, x);
}

template <class Float>
CUIMG_FN bool is_nan(Float x) {
    return x != x;  // NOLINT(misc-redundant-expression)
}

// From a float's bits to its *key*, an integer that is in the floats' order; and back.
CUIMG_FN int float_order(int bits) {
    return bits ^ (bits >> 31 & 0x7FFFFFFF);
}

CUIMG_FN constexpr int multiply_add(int a, int b, int c) {
    return a * b + c;
}
#if defined(__MINGW32__) && defined(__x86_64__) && !defined(__FMA__)
// MinGW's fma rounds more than once. Here the product is exact in `Wider`, and the sum is rounded to odd: its
// last bit says whether any were lost. Rounding that to the narrower type is as good as rounding once.
template <class Wider, class WiderBits>
Wider multiply_add_to_odd(Wider a, Wider b, Wider c) {
    const Wider product = a * b;
    const Wider sum = product + c;
    const Wider part_of_c = sum - product;
    const Wider lost = (product - (sum - part_of_c)) + (c - part_of_c);
    if (lost == 0 || is_nan(lost)) return sum;
    const WiderBits toward_zero = bit_cast<WiderBits>(sum) - ((lost > 0) != (sum > 0) ? 1 : 0);
    return bit_cast<Wider>(toward_zero | 1);
}
inline float multiply_add(float a, float b, float c) {
    return static_cast<float>(multiply_add_to_odd<double, u64>(a, b, c));
}
inline double multiply_add(double a, double b, double c) {
    return static_cast<double>(multiply_add_to_odd<__float128, __uint128_t>(a, b, c));
}
#else
CUIMG_FN float multiply_add(float a, float b, float c) {
    return fmaf(a, b, c);
}
CUIMG_FN double multiply_add(double a, double b, double c) {
    return fma(a, b, c);
}
#endif

template <class T>
CUIMG_FN constexpr T divide_rounding_up(T dividend, T divisor) {
    return (dividend + divisor - 1) / divisor;
}

template <class T>
CUIMG_FN constexpr T round_up(T x, T multiple) {
    return divide_rounding_up(x, multiple) * multiple;
}

}  // namespace cuimg::kernels
