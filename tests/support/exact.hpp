// Exact rational arithmetic, as the reference for integer results.
#pragma once

#include <cuimg/arithmetic.hpp>

#include <algorithm>

#include "tests/support/samples.hpp"

namespace cuimg::test {

__extension__ using Big = __int128;

struct Fraction {
    Big numerator;
    Big denominator = 1;

    Fraction scaled(int scale) const {
        return scale < 0 ? Fraction{numerator * (Big{1} << -scale), denominator}
                         : Fraction{numerator, denominator * (Big{1} << scale)};
    }

    // Rounded, and saturated to an integer type. A denominator of 0 follows NPP's rule.
    double as(Type type, Rounding rounding = Rounding::half_to_even) const {
        if (denominator == 0 && numerator == 0) return type == Type::u8 ? 255 : 0;
        if (denominator == 0) return numerator > 0 ? type_max(type) : type_min(type);
        const Big top = numerator < 0 ? -numerator : numerator;
        const Big bottom = denominator < 0 ? -denominator : denominator;
        Big whole = top / bottom;
        const Big twice_the_rest = 2 * (top % bottom);
        const bool tie_goes_up = rounding == Rounding::half_away_from_zero || whole % 2 == 1;
        if (rounding != Rounding::toward_zero &&
            (twice_the_rest > bottom || (twice_the_rest == bottom && tie_goes_up))) {
            ++whole;
        }
        return std::clamp(static_cast<double>((numerator < 0) != (denominator < 0) ? -whole : whole),
                          type_min(type), type_max(type));
    }
};

}  // namespace cuimg::test
