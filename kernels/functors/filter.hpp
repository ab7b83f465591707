// What filters are made of.
//
// A filter has three parts. `across(tap)` reduces one row of its window, where `tap(i)` is the value in
// column i. `down(row)` combines those, where `row(j)` is what across() gave for row j. `finish(result,
// output)` makes that a number for an output image. The engines see to it that across() runs about once for
// each input sample.
#pragma once

#include "kernels/core/batch.hpp"
#include "kernels/core/border.hpp"
#include "kernels/core/int_pair.hpp"
#include "kernels/core/sample.hpp"

namespace cuimg::kernels {

// The size of a filter that learns its window at run time.
inline constexpr int any_size = 0;

// An engine that holds a window in registers says how many taps it has, as `Tap::count`. Then even such a
// filter has loops that unroll.
template <class Tap, class = void>
inline constexpr int known_taps = any_size;
template <class Tap>
inline constexpr int known_taps<Tap, decltype(void(Tap::count))> = Tap::count;

template <int Count, class Get>
struct CountedTaps {
    static constexpr int count = Count;
    Get get;

    CUIMG_FN auto operator()(int tap) const { return get(tap); }
};

// `get` as taps, as many as `Model` has.
template <class Model, class Get>
CUIMG_FN CountedTaps<known_taps<Model>, Get> taps_like(Get get) {
    return {get};
}

template <int Known, class Visit>
CUIMG_FN void for_each_tap(int first, int count, Visit visit) {
    if constexpr (Known == any_size) {
        for (int i = first; i < count; ++i) visit(i);
    } else {
        CUIMG_UNROLL
        for (int i = first; i < Known; ++i) visit(i);
    }
}

template <class ValueType, int Size>
struct Filter {
    using Value = ValueType;  // int or float. The tuned engine computes ints in pairs.
    static constexpr int size = Size;
    static constexpr int outputs = 1;
    static constexpr bool finishes_pairs = false;  // Whether finish() takes an IntPair whole.
    static constexpr bool is_light =
        true;  // If not, unrolling it gains too little for the code that it takes.
    static constexpr bool reduces_rows = true;  // If not, across() only hands its taps on.
};

// Weights that the compiler knows...
template <int... Weights>
struct FixedTaps {
    using Value = int;
    static constexpr int size = sizeof...(Weights);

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

// ...those of which it knows only the number...
template <class ValueType, int Size>
struct Taps {
    using Value = ValueType;
    static constexpr int size = Size;
    Value weights[Size];

    template <class Weight>
    CUIMG_FN void set(const Weight* given, int /*count*/) {
        for (int i = 0; i < Size; ++i) weights[i] = static_cast<Value>(given[i]);
    }

    template <class Tap>
    CUIMG_FN auto apply(const Tap& tap) const {
        decltype(tap(0)) sum{};
        for (int i = 0; i < Size; ++i) sum = multiply_add(weights[i], tap(i), sum);
        return sum;
    }
};

// ...and any others. These leave out a weight of 0, which would also make an infinite sample NaN.
template <class ValueType>
struct Taps<ValueType, any_size> {
    using Value = ValueType;
    static constexpr int size = any_size;

    struct alignas(8) Term {
        int tap;
        Value weight;
    };
    Term terms[max_window];
    int count;
    Value weights[max_window];  // The same, zeros and all.

    template <class Weight>
    CUIMG_FN void set(const Weight* given, int given_count) {
        count = 0;
        for (int i = 0; i < given_count; ++i) {
            weights[i] = static_cast<Value>(given[i]);
            if (weights[i] != 0) terms[count++] = {i, weights[i]};
        }
    }

    template <class Tap>
    CUIMG_FN auto apply(const Tap& tap) const {
        decltype(tap(0)) sum{};
        if constexpr (known_taps<Tap> == any_size) {
            CUIMG_KEEP_ROLLED
            for (int i = 0; i < count; ++i) sum = multiply_add(terms[i].weight, tap(terms[i].tap), sum);
        } else {
            CUIMG_UNROLL
            for (int i = 0; i < known_taps<Tap>; ++i) {
                if (weights[i] != 0) sum = multiply_add(weights[i], tap(i), sum);
            }
        }
        return sum;
    }
};

enum class Sign { kept, dropped };

// The last step of a linear filter: a multiplier...
struct Multiplied {
    static constexpr bool takes_pairs = false;
    float multiplier;
    u32 kept_bits;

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

// ...or where that is 1, nothing but the absolute value for an unsigned output...
template <class Out>
struct Unmultiplied {
    static constexpr bool takes_pairs = true;

    CUIMG_FN void set(float /*factor*/, Sign /*sign*/) {}

    template <class Value>
    CUIMG_FN Value operator()(Value x) const {
        return is_unsigned<Out> ? absolute(x) : x;
    }
};

// ...or a division by 2^Bits, rounded half up, of a sum of up to 16 bits.
template <int Bits>
struct Averaged {
    static constexpr bool takes_pairs = true;
    static constexpr int half = 1 << (Bits - 1);

    CUIMG_FN void set(float /*factor*/, Sign /*sign*/) {}

    CUIMG_FN int operator()(int x) const { return (x + half) >> Bits; }
    CUIMG_FN IntPair operator()(IntPair x) const {
        return {(x + pair_of(half, half)).bits >> Bits & pair_of(highest<u8>, highest<u8>).bits};
    }
};

// An entry in an operation's list: a filter, and the types that it reads and writes.
template <class InSample, class OutSample, class Formula>
struct Typed : Formula {
    using In = InSample;
    using Out = OutSample;
    using Untyped = Formula;
};

// Make<In> for every input type, to that same type.
template <template <class> class Make>
using ToSameType = TypeList<Typed<u8, u8, Make<u8>>, Typed<u16, u16, Make<u16>>, Typed<s16, s16, Make<s16>>,
                            Typed<f32, f32, Make<f32>>>;

// The same to each of some types.
template <template <class> class Make, class... Outs>
using ToTypes = TypeList<Typed<u8, Outs, Make<u8>>..., Typed<u16, Outs, Make<u16>>...,
                         Typed<s16, Outs, Make<s16>>..., Typed<f32, Outs, Make<f32>>...>;

template <template <class> class Make>
using ToAnyType = ToTypes<Make, u8, u16, s16, f32>;

// For the tuned engine.
template <class Formula, class... Outs>
using FromBytes = TypeList<Typed<u8, Outs, Formula>...>;

// Wider samples have a general filter there, which is told only the size of its window.
template <int Size, class General>
struct AtSize : General {
    static constexpr int size = Size;
    static constexpr bool is_light = false;
};

template <int Size, template <class> class Make>
using WideToSameType =
    TypeList<Typed<u16, u16, AtSize<Size, Make<u16>>>, Typed<s16, s16, AtSize<Size, Make<s16>>>,
             Typed<f32, f32, AtSize<Size, Make<f32>>>>;

// Only from the types that cameras and networks have.
template <int Size, template <class> class Make>
using WideToFloat =
    TypeList<Typed<u16, f32, AtSize<Size, Make<u16>>>, Typed<f32, f32, AtSize<Size, Make<f32>>>>;

}  // namespace cuimg::kernels
