#pragma once

#include "kernels/core/byte_words.hpp"
#include "kernels/core/registry.hpp"
#include "kernels/functors/parts/binary.hpp"

namespace cuimg::kernels {

// One formula for and, or and xor. Two masks say whether to keep the bits that are set in both operands, and
// those set in just one. For xor they are 0 and all ones.
struct BitRule {
    u32 in_both;
    u32 in_one;

    CUIMG_FN u32 operator()(u32 a, u32 b) const { return (a & b & in_both) | ((a ^ b) & in_one); }
};

template <class T>
struct Bitwise {
    static constexpr bool has_packed = true;
    BitRule rule;

    CUIMG_FN T operator()(T a, T b) const { return from_bits<T>(rule(to_bits(a), to_bits(b))); }
    CUIMG_FN u32 packed(Slot /*slot*/, u32 a, u32 b) const { return rule(a, b); }
};
using BitwiseFunctors = ForEach<Bitwise, IntegerTypes>;

template <class T>
struct BitwiseConstant {
    using Sample = T;
    static constexpr bool has_packed = true;
    BitRule rule;
    PerSlot<T> constants;

    CUIMG_FN T operator()(Slot slot, T x) const {
        return from_bits<T>(rule(to_bits(x), to_bits(constants[slot])));
    }
    CUIMG_FN u32 packed(Slot slot, u32 samples) const {
        u32 word = 0;
        memcpy(&word, &constants[slot], sizeof word);
        return rule(samples, word);
    }
};
using BitwiseConstantFunctors = ForEach<BitwiseConstant, IntegerTypes>;

// A negative number stands for its two's complement.
struct BitPatternSetup : ScalarSetup<1> {
    template <class T>
    CUIMG_FN void operator()(BitwiseConstant<T>& bitwise, int channels, const ScalarRecord* constant) const {
        spread(*constant, channels, bitwise.constants, [](double value) {
            return from_bits<T>(round_to_integer<s32>(value > highest<s32> ? value - 0x1p32 : value));
        });
    }
};

// One formula for every comparison. It holds the result for less, equal, greater and unordered (NaN).
template <class T>
struct Comparator : Formula<T, Real<T>, u8> {
    using Result = As<int, u8>;
    int if_less;
    int if_equal;
    int if_greater;
    int if_nan;

    CUIMG_FN int operator()(Real<T> a, Real<T> b) const {
        if (is_float<T> && (is_nan(a) || is_nan(b))) return if_nan;
        return of(a, b);
    }

    template <class Number>
    CUIMG_FN int of(Number a, Number b) const {
        const int unless_less = a > b ? if_greater : if_equal;
        return a < b ? if_less : unless_less;
    }
};
struct CompareBytes {
    static constexpr bool has_packed = true;

    Comparator<u8> formula;

    CUIMG_FN u8 operator()(u8 a, u8 b) const { return static_cast<u8>(formula.of(a, b)); }

    CUIMG_FN u32 packed(Slot /*slot*/, u32 a, u32 b) const {
        return in_each_byte(formula.if_equal) ^
               (bytes_above(a, b) & in_each_byte(formula.if_greater ^ formula.if_equal)) ^
               (bytes_above(b, a) & in_each_byte(formula.if_less ^ formula.if_equal));
    }
};

using CompareFunctors =
    Join<TypeList<CompareBytes>, ForEach<OnImages, ForEach<Comparator, TypeList<u16, s16, s32, f16, f32>>>>;
using CompareConstantFunctors = ForEach<WithConstant, ForEach<Comparator, SampleTypes>>;

CUIMG_COMPILE_AHEAD(PointwiseEngine, BitwiseFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, BitwiseConstantFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, CompareFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, CompareConstantFunctors);
CUIMG_COMPILE_AHEAD(ChangingEngine, ChangingFunctors<BitPatternSetup, BitwiseConstantFunctors>);
CUIMG_COMPILE_AHEAD(ChangingEngine, ChangingFunctors<ConstantSetup, CompareConstantFunctors>);

}  // namespace cuimg::kernels
