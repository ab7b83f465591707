// What a filter of run-time size computes with on the CPU: a whole stretch of a row at once. Each tap is then
// one plain loop over memory in the cache, which any compiler vectorises.
#pragma once

#include <array>
#include <cstddef>

#include "kernels/core/base.hpp"
#include "src/cpu/instruction_set.hpp"
#include "src/cpu/output_writer.hpp"

namespace cuimg::cpu {

inline constexpr std::size_t line_samples = stretch_pixels * max_channels;

// Room for the lines that one call of across() or down() makes.
template <class T>
struct Scratch {
    std::array<std::array<T, line_samples>, 3> lines;
    std::size_t used = 0;
};

template <class T>
struct LineContext {
    Scratch<T>* scratch;
    std::size_t samples;

    // A line that this call has made is a running result, which filters use once, so it is overwritten.
    T* place_for(const T* running) const {
        for (std::size_t i = 0; i < scratch->used; ++i) {
            if (scratch->lines[i].data() == running) return scratch->lines[i].data();
        }
        return scratch->lines.at(scratch->used++).data();
    }
};

template <class T>
struct Line {
    static constexpr std::array<T, line_samples> zeros{};

    const T* values = zeros.data();
    const LineContext<T>* context = nullptr;
};

template <class T, class Combine>
void combine_samples(const T* running, const T* x, T* result, std::size_t samples, Combine combine) {
    CUIMG_INDEPENDENT_ITERATIONS
    for (std::size_t i = 0; i < samples; ++i) result[i] = combine(running[i], x[i]);
}

template <class T, class Combine>
Line<T> combine_lines(Line<T> running, Line<T> x, Combine combine) {
    if (x.context == nullptr) return running;  // It is a sum whose weights were all 0.
    T* result = x.context->place_for(running.values);
    vectorised<combine_samples<T, Combine>>(running.values, x.values, result, x.context->samples, combine);
    return {result, x.context};
}

template <class T>
Line<T> multiply_add(T weight, Line<T> x, Line<T> sum) {
    return combine_lines(
        sum, x, [weight](T so_far, T value) { return kernels::multiply_add(weight, value, so_far); });
}

template <class T>
Line<T> lesser(Line<T> best, Line<T> x) {
    return combine_lines(best, x, [](T a, T b) { return kernels::lesser(a, b); });
}

template <class T>
Line<T> greater(Line<T> best, Line<T> x) {
    return combine_lines(best, x, [](T a, T b) { return kernels::greater(a, b); });
}

template <class T>
T element(Line<T> line, int index) {
    return line.values[index];
}

}  // namespace cuimg::cpu
