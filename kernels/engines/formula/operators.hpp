// What the operations of a user's formula compute. A generated kernel and the CPU's interpreter share this.
#pragma once

#include "kernels/core/records.hpp"

namespace cuimg::kernels {

enum class Operator {
    negate,
    is_zero,
    abs,
    floor,
    round,
    sqrt,
    exp,
    log,
    add,
    subtract,
    multiply,
    divide,
    less,
    less_or_equal,
    equal,
    not_equal,
    both,
    either,
    min,
    max,
    pow,
    atan2,
    select,
};
inline constexpr int operator_count = static_cast<int>(Operator::select) + 1;

CUIMG_FN constexpr int operand_count(Operator op) {
    if (op == Operator::select) return 3;
    return op < Operator::add ? 1 : 2;
}

CUIMG_FN float one_if(bool condition) {
    return condition ? 1 : 0;
}

// Inlined, each use of these two would take NVRTC about 40 ms.
#ifdef __CUDA_ARCH__
#define CUIMG_LONG_FN CUIMG_OUT_OF_LINE inline
#else
#define CUIMG_LONG_FN CUIMG_FN
#endif
CUIMG_LONG_FN float power(float base, float exponent) {
    return powf(base, exponent);
}
CUIMG_LONG_FN float angle_of(float y, float x) {
    return atan2f(y, x);
}

template <Operator Op>
CUIMG_FN float evaluate(float a) {
    if constexpr (Op == Operator::negate) return -a;
    if constexpr (Op == Operator::is_zero) return one_if(a == 0);
    if constexpr (Op == Operator::abs) return absolute(a);
    if constexpr (Op == Operator::floor) return round_down(a);
    if constexpr (Op == Operator::round) return rintf(a);
    if constexpr (Op == Operator::sqrt) return sqrtf(a);
    if constexpr (Op == Operator::exp) return expf(a);
    if constexpr (Op == Operator::log) return logf(a);
}

template <Operator Op>
CUIMG_FN float evaluate(float a, float b) {
    if constexpr (Op == Operator::add) return a + b;
    if constexpr (Op == Operator::subtract) return a - b;
    if constexpr (Op == Operator::multiply) return a * b;
    if constexpr (Op == Operator::divide) return a / b;
    if constexpr (Op == Operator::less) return one_if(a < b);
    if constexpr (Op == Operator::less_or_equal) return one_if(a <= b);
    if constexpr (Op == Operator::equal) return one_if(a == b);
    if constexpr (Op == Operator::not_equal) return one_if(a != b);
    if constexpr (Op == Operator::both) return one_if(a != 0 && b != 0);
    if constexpr (Op == Operator::either) return one_if(a != 0 || b != 0);
    if constexpr (Op == Operator::min) return lesser(a, b);
    if constexpr (Op == Operator::max) return greater(a, b);
    if constexpr (Op == Operator::pow) return power(a, b);
    if constexpr (Op == Operator::atan2) return angle_of(a, b);
}

template <Operator Op>
CUIMG_FN float evaluate(float condition, float if_true, float if_false) {
    static_assert(Op == Operator::select);
    return condition != 0 ? if_true : if_false;
}

// For an operator that is known only at run time.
template <int Index = 0>
CUIMG_FN float evaluate_any(Operator op, const float (&operands)[3]) {
    constexpr auto candidate = static_cast<Operator>(Index);
    if constexpr (Index + 1 < operator_count) {
        if (op != candidate) return evaluate_any<Index + 1>(op, operands);
    }
    if constexpr (operand_count(candidate) == 1) return evaluate<candidate>(operands[0]);
    if constexpr (operand_count(candidate) == 2) return evaluate<candidate>(operands[0], operands[1]);
    if constexpr (operand_count(candidate) == 3)
        return evaluate<candidate>(operands[0], operands[1], operands[2]);
}

// A formula's result, on its way to memory as a T. Processors differ in the bits of the NaNs that they make,
// so a float result gets the same NaN on all.
template <class T>
CUIMG_FN Conditional<is_float<T>, T, As<float, T>> result_sample(float value) {
    if constexpr (is_float<T>) {
        constexpr u32 nan_bits = is_same<T, f16> ? 0x7E00 : 0x7FC00000;
        return from_bits<T>(is_nan(value) ? nan_bits : to_bits(narrow<T>(value)));
    } else {
        return value;
    }
}

// Gives a generated formula's functor the numbers that it reads from records.
template <int Values>
struct FormulaSetup : ScalarSetup<Values> {
    template <class Functor>
    CUIMG_FN void operator()(Functor& formula, int /*channels*/, const ScalarRecord* records) const {
        CUIMG_UNROLL
        for (int i = 0; i < Values; ++i) formula.values[i] = static_cast<float>(records[i].values[0]);
    }
};

template <class T>
using ResultSample = decltype(result_sample<T>(0));

}  // namespace cuimg::kernels
