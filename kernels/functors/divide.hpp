// For integers, x / 0 saturates towards x's sign, and 0 / 0 is 0, but 255 for bytes. That is NPP's rule.
#pragma once

#include "kernels/core/approximate.hpp"
#include "kernels/core/boundary_rounding.hpp"
#include "kernels/functors/binary.hpp"

namespace cuimg::kernels {

// A scaled quotient of bytes that is not exactly on a rounding boundary is at least 2^-11 from it. So a float
// is precise enough, and a nudge of 2^-13 turns rounding to even into the other two rules.
struct ByteQuotient : Formula<u8, float> {
    float factor;
    float nudge;

    CUIMG_FN void set(int scale, RoundingRule rounding) {
        factor = static_cast<float>(scale_factor(scale));
        nudge = rounding == RoundingRule::half_to_even ? 0 : 0x1p-13F;
        if (rounding == RoundingRule::toward_zero) nudge -= 0.5F;
    }
    CUIMG_FN float operator()(float a, float b) const {
        const float quotient = multiply_add(approximate_quotient(a, b), factor, nudge);
        return quotient < 255 ? quotient : 255;  // Also where it is NaN.
    }
};

template <class T>
struct IntegerQuotient : Formula<T, Real<T>> {
    using Work = Real<T>;
    Work factor;
    BoundaryRounding<Work> rounding;

    CUIMG_FN void set(int scale, RoundingRule rule) {
        factor = static_cast<Work>(scale_factor(scale));
        rounding = BoundaryRounding<Work>::of(rule);
    }

    CUIMG_FN Work operator()(Work a, Work b) const {
        const Work dividend = a * factor;
        const Work estimate = dividend * approximate_reciprocal(b);
        const Work magnitude = rounding(absolute(estimate), [&](Work boundary) {
            return multiply_add(-boundary, absolute(b), absolute(dividend));
        });
        return is_unsigned<T> || estimate >= 0 ? magnitude : -magnitude;
    }
};

// For floats, and for integers over a fractional constant.
template <class T>
struct RealQuotient : Formula<T, Real<T>> {
    Real<T> factor;
    RoundingRule rounding;

    CUIMG_FN void set(int scale, RoundingRule rule) {
        factor = static_cast<Real<T>>(scale_factor(scale));
        rounding = rule;
    }
    CUIMG_FN Real<T> operator()(Real<T> a, Real<T> b) const {
        const Real<T> quotient = a / b * factor;
        if constexpr (is_float<T>) {
            return quotient;
        } else {
            if (is_same<T, u8> && b == 0) return 255;
            if (rounding == RoundingRule::half_to_even) return quotient;
            const Real<T> whole = round_down(absolute(quotient));
            const bool up =
                rounding == RoundingRule::half_away_from_zero && 2 * (absolute(quotient) - whole) >= 1;
            const Real<T> magnitude = up ? whole + 1 : whole;
            return quotient < 0 ? -magnitude : magnitude;
        }
    }
};

using WholeQuotients = Join<TypeList<ByteQuotient>, ForEach<IntegerQuotient, TypeList<u16, s16, s32>>>;
using DivideFunctors = ForEach<OnImages, Join<WholeQuotients, ForEach<RealQuotient, FloatTypes>>>;
using DivideByWholeFunctors = ForEach<WithConstant, WholeQuotients>;
using DivideByRealFunctors = ForEach<WithConstant, ForEach<RealQuotient, SampleTypes>>;

}  // namespace cuimg::kernels
