// A separable filter and its parts: the weights along each axis, and the last step that scales the sum.
#pragma once

#include "kernels/functors/parts/filter.hpp"

namespace cuimg::kernels {

// Each kind of weights has `set(weights, count)`, and `apply(tap)`, which returns the weighted sum of the
// taps.

// Weights that the compiler knows.
template <int... Weights>
struct FixedWeights {
    using Value = int;
    static constexpr int size = sizeof...(Weights);
    static constexpr bool is_preset = true;

    template <class Weight>
    CUIMG_FN void set(const Weight* /*weights*/, int /*count*/) {}

    template <class Tap>
    CUIMG_FN auto apply(const Tap& tap) const {
        decltype(tap(0)) sum{};
        int index = 0;
        ((sum = multiply_add(Weights, tap(index++), sum)), ...);
        return sum;
    }
};

// Symmetric weights that the compiler knows, for a sum that does not fit in an IntPair. Mirrored taps are
// added first, which must still fit in 16 bits. `Outer` are the weights from the outside in.
template <int Centre, int... Outer>
struct WideSymmetricWeights {
    static constexpr int size = 2 * sizeof...(Outer) + 1;

    template <class Weight>
    CUIMG_FN void set(const Weight* /*weights*/, int /*count*/) {}

    template <class Tap>
    CUIMG_FN auto apply(const Tap& tap) const {
        auto sum = multiply_add(Centre, tap(size / 2), WideSum<decltype(tap(0))>{});
        int index = 0;
        ((sum = multiply_add(Outer, multiply_add(1, tap(index), tap(size - 1 - index)), sum), ++index), ...);
        return sum;
    }
};

// Run-time weights, whose number the compiler knows.
template <class ValueType, int Size>
struct Weights {
    using Value = ValueType;
    static constexpr int size = Size;
    static constexpr bool is_preset = false;
    Value weights[Size];

    template <class Weight>
    CUIMG_FN void set(const Weight* given, int /*count*/) {
        for (int i = 0; i < Size; ++i) weights[i] = static_cast<Value>(given[i]);
    }

    template <class Tap>
    CUIMG_FN auto apply(const Tap& tap) const {
        decltype(tap(0)) sum{};
        CUIMG_UNROLL
        for (int i = 0; i < Size; ++i) sum = multiply_add(weights[i], tap(i), sum);
        return sum;
    }
};

// Any number of run-time weights. A weight of 0 is skipped, as it would turn an infinite sample into NaN.
template <class ValueType>
struct Weights<ValueType, any_size> {
    using Value = ValueType;
    static constexpr int size = any_size;
    static constexpr bool is_preset = false;

    struct alignas(8) Term {
        int tap;
        Value weight;
    };
    Term terms[max_window];  // The weights that are not 0, for a rolled loop.
    int term_count;
    Value weights[max_window];  // All the weights, for an unrolled one.

    template <class Weight>
    CUIMG_FN void set(const Weight* given, int count) {
        term_count = 0;
        for (int i = 0; i < count; ++i) {
            weights[i] = static_cast<Value>(given[i]);
            // A generated kernel unrolls its loops, and an index that it cannot know would cost it the
            // registers.
            if (!is_generated && weights[i] != 0) terms[term_count++] = {i, weights[i]};
        }
    }

    template <class Tap>
    CUIMG_FN auto apply(const Tap& tap) const {
        decltype(tap(0)) sum{};
        if constexpr (known_taps<Tap> == any_size) {
            CUIMG_KEEP_ROLLED
            for (int i = 0; i < term_count; ++i) sum = multiply_add(terms[i].weight, tap(terms[i].tap), sum);
        } else {
            CUIMG_UNROLL
            for (int i = 0; i < known_taps<Tap>; ++i) {
                if (weights[i] != 0) sum = multiply_add(weights[i], tap(i), sum);
            }
        }
        return sum;
    }
};

using Binomial3 = FixedWeights<1, 2, 1>;
using CentralDifference = FixedWeights<-1, 0, 1>;

// Each kind of last step has `set(factor, sign)`, and is called with a sum.

enum class Sign { kept, dropped };

// Multiplies by a run-time factor, and may take the absolute value.
struct Multiplied {
    static constexpr bool takes_pairs = false;
    static constexpr bool is_preset = false;
    float multiplier;
    u32 kept_bits;  // Of the float result: all, or all but the sign.

    CUIMG_FN void set(float factor, Sign sign) {
        multiplier = factor;
        kept_bits = sign == Sign::kept ? ~0U : ~0U >> 1;
    }
    CUIMG_FN float operator()(float x) const {
        return bit_cast<float>(bit_cast<u32>(x * multiplier) & kept_bits);
    }
    CUIMG_FN float operator()(int x) const { return (*this)(static_cast<float>(x)); }
    CUIMG_FN double operator()(double x) const {
        return kept_bits == ~0U ? x * multiplier : absolute(x * multiplier);
    }
};

// For a factor of 1: takes the absolute value for an unsigned output, and otherwise does nothing.
template <class Out>
struct Unmultiplied {
    static constexpr bool takes_pairs = true;
    static constexpr bool is_preset = true;

    CUIMG_FN void set(float /*factor*/, Sign /*sign*/) {}

    template <class Value>
    CUIMG_FN Value operator()(Value x) const {
        return is_unsigned<Out> ? absolute(x) : x;
    }
};

// Divides a weighted sum of bytes by 2^Bits, the sum of its weights, and rounds half up.
template <int Bits>
struct Averaged {
    static constexpr bool takes_pairs = Bits <= 8;
    static constexpr bool is_preset = true;
    static constexpr int half = 1 << (Bits - 1);

    CUIMG_FN void set(float /*factor*/, Sign /*sign*/) {}

    CUIMG_FN int operator()(int x) const { return (x + half) >> Bits; }
    CUIMG_FN BytePair<Bits / 8> operator()(IntPair x) const {
        return {(x + pair_of(half, half)).bits >> Bits % 8};
    }
};

template <class Horizontal, class Vertical, class Last>
struct Separable : FilterTraits<typename Horizontal::Value, Horizontal::size> {
    static constexpr bool finishes_pairs = Last::takes_pairs;
    static constexpr bool is_preset = Horizontal::is_preset;
    static constexpr bool is_short = Separable::fits_pairs || Separable::size == 3 || Separable::size == 5;
    Horizontal horizontal;
    Vertical vertical;
    Last last;

    template <class Tap>
    CUIMG_FN auto across(const Tap& tap) const {
        return horizontal.apply(tap);
    }
    template <class Row>
    CUIMG_FN auto down(const Row& row) const {
        return vertical.apply(row);
    }
    template <class Sum>
    CUIMG_FN auto finish(Sum sum, int /*output*/) const {
        return last(sum);
    }
};

template <class Value, int Size>
using SeparableOf = Separable<Weights<Value, Size>, Weights<Value, Size>, Multiplied>;

template <class In>
using RealSeparable = SeparableOf<float, any_size>;

// With whole weights, sums of integer samples are exact. For a fixed size, a sum of bytes must stay within
// +-32767.
template <class In>
using WholeSeparable = SeparableOf<Conditional<is_float<In>, float, int>, any_size>;

}  // namespace cuimg::kernels
