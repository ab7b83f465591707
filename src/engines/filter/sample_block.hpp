// The value that a filter computes with on the CPU: a block of samples in vector registers.
//
// GCC does not keep a plain array in registers through a loop over the taps, and the filters then take ten
// times as long. So the block is made of the compiler's own vector type, where it has one, and is built
// without loops.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

#include "kernels/core/simd.hpp"

namespace cuimg::cpu {

// Four AVX2 registers, so that a sum's latency is hidden.
inline constexpr int filter_block = 32;
inline constexpr std::size_t register_samples = 8;

template <class T>
struct VectorRegister {
#ifdef __GNUC__
    // It may be anywhere that a sample may, and may alias the samples.
    using Samples
        [[gnu::vector_size(register_samples * sizeof(T)), gnu::aligned(alignof(T)), gnu::may_alias]] = T;

    void load(const T* from) {
        samples = *reinterpret_cast<const Samples*>(from);
    }
    void store(T* to) const {
        *reinterpret_cast<Samples*>(to) = samples;
    }
#else
    using Samples = std::array<T, register_samples>;

    void load(const T* from) {
        std::copy_n(from, register_samples, samples.begin());
    }
    void store(T* to) const {
        std::copy_n(samples.begin(), register_samples, to);
    }
#endif

    template <class Combine, std::size_t... I>
    void combine(const VectorRegister& other, Combine with, std::index_sequence<I...> /*all*/) {
        samples = Samples{with(T{samples[I]}, T{other.samples[I]})...};
    }

    Samples samples;
};

template <class T>
struct SampleBlock {
    VectorRegister<T> registers[filter_block / register_samples];

    template <class Visit>
    static void for_each_register(Visit visit) {
        visit(0);
        visit(1);
        visit(2);
        visit(3);
    }

    static SampleBlock load(const T* samples) {
        SampleBlock block;
        for_each_register([&](std::size_t i) { block.registers[i].load(samples + i * register_samples); });
        return block;
    }

    void store(T* samples) const {
        for_each_register([&](std::size_t i) { registers[i].store(samples + i * register_samples); });
    }

    // `with(a, b)` for each pair of samples.
    template <class Combine>
    SampleBlock combined(const SampleBlock& other, Combine with) const {
        SampleBlock result = *this;
        for_each_register([&](std::size_t i) {
            result.registers[i].combine(other.registers[i], with,
                                        std::make_index_sequence<register_samples>());
        });
        return result;
    }
};

template <class T>
SampleBlock<T> multiply_add(T weight, const SampleBlock<T>& x, const SampleBlock<T>& sum) {
    return x.combined(sum, [weight](T a, T b) { return kernels::multiply_add(weight, a, b); });
}

template <class T, class Combine>
SampleBlock<T> each_pair(SampleBlock<T> x, SampleBlock<T> y, Combine with) {
    return x.combined(y, with);
}

// The same values in an array, for a loop over the samples.
template <class T>
kernels::Simd<T, filter_block> in_memory(const SampleBlock<T>& block) {
    kernels::Simd<T, filter_block> array;
    block.store(array.values);
    return array;
}

template <class T>
auto in_memory(const kernels::Two<SampleBlock<T>>& both) {
    return kernels::Two<kernels::Simd<T, filter_block>>{in_memory(both.first), in_memory(both.second)};
}

}  // namespace cuimg::cpu
