// For integers, x / 0 saturates towards x's sign, and 0 / 0 is 0, but 255 for bytes. That is NPP's rule.
#pragma once

#include "kernels/core/approximate.hpp"
#include "kernels/core/boundary_rounding.hpp"
#include "kernels/core/division.hpp"
#include "kernels/core/registry.hpp"
#include "kernels/functors/parts/binary.hpp"

namespace cuimg::kernels {

// A scaled quotient of bytes that is not exactly on a rounding boundary is at least 2^-11 from it. So a float
// is precise enough, and a nudge of 2^-13 turns rounding to even into the other two rules.
struct ByteQuotient : Formula<u8, float> {
    static constexpr int instructions = 8;

    float factor;
    float nudge;

    CUIMG_FN void set(int scale, RoundingRule rounding) {
        factor = static_cast<float>(scale_factor(scale));
        nudge = rounding == RoundingRule::half_to_even ? 0 : 0x1p-13F;
        if (rounding == RoundingRule::toward_zero) nudge -= 0.5F;
    }
    CUIMG_FN float operator()(float a, float b) const {
        const float quotient = multiply_add(approximate_quotient(a, b), factor, nudge);
        return quotient < 255 ? quotient : 255;  // 0 / 0 is NaN, and so gives 255.
    }
};

template <class T>
struct IntegerQuotient : Formula<T, Real<T>> {
    static constexpr int instructions = 20;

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
    static constexpr int instructions = 12;

    Real<T> factor;
    bool rounds_to_even;
    Real<T> bias;  // For the other rounding rules: added before truncating.

    CUIMG_FN void set(int scale, RoundingRule rule) {
        constexpr Real<T> below_half = is_same<Real<T>, float> ? 0.5 - 0x1p-25 : 0.5 - 0x1p-54;
        factor = static_cast<Real<T>>(scale_factor(scale));
        rounds_to_even = rule == RoundingRule::half_to_even;
        bias = rule == RoundingRule::half_away_from_zero ? below_half : 0;
    }

    CUIMG_FN Real<T> operator()(Real<T> a, Real<T> b) const {
        if constexpr (is_float<T>) {
            return a / b * factor;
        } else {
            const Real<T> quotient = over_constant(a, b) * factor;
            // An unsigned result is 0 for any negative quotient.
            const Real<T> whole =
                round_toward_zero(quotient + (is_unsigned<T> ? bias : with_sign_of(bias, quotient)));
            const Real<T> result = rounds_to_even ? quotient : whole;
            return is_same<T, u8> && b == 0 ? 255 : result;
        }
    }
};

using WholeQuotients = Join<TypeList<ByteQuotient>, ForEach<IntegerQuotient, TypeList<u16, s16, s32>>>;
using DivideFunctors = ForEach<OnImages, Join<WholeQuotients, ForEach<RealQuotient, FloatTypes>>>;
using DivideByWholeFunctors = ForEach<WithConstant, WholeQuotients>;
using DivideByRealFunctors = ForEach<WithConstant, ForEach<RealQuotient, SampleTypes>>;

CUIMG_COMPILE_AHEAD(PointwiseEngine, DivideFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, DivideByWholeFunctors);
CUIMG_COMPILE_AHEAD(PointwiseEngine, DivideByRealFunctors);
CUIMG_COMPILE_AHEAD(ChangingEngine,
                    ChangingFunctors<ConstantSetup, DivideByRealFunctors, DivideByWholeFunctors>);

}  // namespace cuimg::kernels
