// Values that stand for several samples at once.
//
// A filter's `across` and `down` are written for any value that has multiply_add, lesser and greater: a
// number, an IntPair, or a Simd of either. Its `finish` gets one element() of their result.
#pragma once

#include "kernels/core/base.hpp"
#include "kernels/core/int_pair.hpp"

namespace cuimg::kernels {

// `Count` values that go through the same operations. On the GPU that gives a thread independent
// instructions to issue, and on the CPU it becomes vector registers.
template <class T, int Count>
struct Simd {
    T values[Count];
};

// Calls `visit(i)` for i from `First` up to `Count`. A filter has dozens of these loops, and NVRTC takes a
// tenth less time over it if they come written out.
template <int Count, int First = 0, class Visit>
CUIMG_FN void for_each_index(const Visit& visit) {
    if constexpr (!is_generated) {
        CUIMG_UNROLL
        for (int i = First; i < Count; ++i) visit(i);
    } else if constexpr (First < Count) {
        visit(First);
        for_each_index<Count, First + 1>(visit);
    }
}

template <class Weight, class T, class Sum, int Count>
CUIMG_FN Simd<Sum, Count> multiply_add(Weight weight, const Simd<T, Count>& x, Simd<Sum, Count> sum) {
    for_each_index<Count>([&](int i) { sum.values[i] = multiply_add(weight, x.values[i], sum.values[i]); });
    return sum;
}

template <class T, int Count>
CUIMG_FN Simd<T, Count> lesser(Simd<T, Count> a, Simd<T, Count> b) {
    for_each_index<Count>([&](int i) { a.values[i] = lesser(a.values[i], b.values[i]); });
    return a;
}

template <class T, int Count>
CUIMG_FN Simd<T, Count> greater(Simd<T, Count> a, Simd<T, Count> b) {
    for_each_index<Count>([&](int i) { a.values[i] = greater(a.values[i], b.values[i]); });
    return a;
}

template <class T, int Count, class Combine>
CUIMG_FN Simd<T, Count> each_pair(Simd<T, Count> a, const Simd<T, Count>& b, const Combine& combine) {
    for_each_index<Count>([&](int i) { a.values[i] = combine(a.values[i], b.values[i]); });
    return a;
}

// Lets scalar code serve a Simd. `work(pick)` is called for each of `model`'s values, where `pick(other)`
// gives the value at the same place in another Simd.
template <class T, int Count, class Work>
CUIMG_FN auto for_each_value(const Simd<T, Count>& /*model*/, const Work& work) {
    const auto at = [&](int i) { return work([i](const auto& other) { return other.values[i]; }); };
    Simd<decltype(at(0)), Count> results;
    // The work is long, so it is left to the compiler to simplify it once and then unroll it.
    CUIMG_UNROLL
    for (int i = 0; i < Count; ++i) results.values[i] = at(i);
    return results;
}

template <class T, class Work>
CUIMG_FN auto for_each_value(const T& /*model*/, const Work& work) {
    return work([](const auto& other) { return other; });
}

template <class T, int Count>
CUIMG_FN T element(const Simd<T, Count>& simd, int index) {
    return simd.values[index];
}

// The type for a sum of such values that may pass 16 bits.
template <class Value>
struct WideSumOf {
    using Type = Value;
};
template <>
struct WideSumOf<IntPair> {
    using Type = WidePair;
};
template <class T, int Count>
struct WideSumOf<Simd<T, Count>> {
    using Type = Simd<typename WideSumOf<T>::Type, Count>;
};
template <class Value>
using WideSum = typename WideSumOf<Value>::Type;

// Two results for each sample, such as a gradient's dx and dy.
template <class Value>
struct Two {
    Value first;
    Value second;
};

template <class Value>
CUIMG_FN Two<Value> two(const Value& first, const Value& second) {
    return {first, second};
}

template <class Value>
CUIMG_FN auto element(const Two<Value>& both, int index) {
    return two(element(both.first, index), element(both.second, index));
}

}  // namespace cuimg::kernels
