// A filter's `across` and `down` are written for any value that has multiply_add, lesser and greater: a
// number, an IntPair, a Batch, or the CPU's Line. Its `finish` gets one element() of their result.
#pragma once

#include "kernels/core/base.hpp"

namespace cuimg::kernels {

// Several samples at once, so that a GPU's loop over a run-time number of taps has independent work in it.
template <class T, int Count>
struct Batch {
    T values[Count];
};

template <class T, int Count>
CUIMG_FN Batch<T, Count> multiply_add(T weight, const Batch<T, Count>& x, Batch<T, Count> sum) {
    for (int i = 0; i < Count; ++i) sum.values[i] = multiply_add(weight, x.values[i], sum.values[i]);
    return sum;
}

template <class T, int Count>
CUIMG_FN Batch<T, Count> lesser(Batch<T, Count> a, Batch<T, Count> b) {
    for (int i = 0; i < Count; ++i) a.values[i] = lesser(a.values[i], b.values[i]);
    return a;
}

template <class T, int Count>
CUIMG_FN Batch<T, Count> greater(Batch<T, Count> a, Batch<T, Count> b) {
    for (int i = 0; i < Count; ++i) a.values[i] = greater(a.values[i], b.values[i]);
    return a;
}

template <class T, int Count>
CUIMG_FN T element(const Batch<T, Count>& batch, int index) {
    return batch.values[index];
}

// Two results for one place, such as a gradient's.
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
