#pragma once

#include "kernels/functors/binary.hpp"

namespace cuimg::kernels {

// And, or and xor, as which bits to keep of those set in both operands and of those set in just one.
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

// Every comparison, as its result for each way that two numbers can be ordered.
template <class T>
struct Comparator : Formula<T, Real<T>, u8> {
    using Result = As<int, u8>;
    int if_less;
    int if_equal;
    int if_greater;
    int if_nan;

    CUIMG_FN int operator()(Real<T> a, Real<T> b) const {
        if (is_float<T> && (is_nan(a) || is_nan(b))) return if_nan;
        const int unless_less = a > b ? if_greater : if_equal;
        return a < b ? if_less : unless_less;
    }
};
using CompareFunctors = ForEach<OnImages, ForEach<Comparator, SampleTypes>>;
using CompareConstantFunctors = ForEach<WithConstant, ForEach<Comparator, SampleTypes>>;

}  // namespace cuimg::kernels
