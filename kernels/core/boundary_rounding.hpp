// Rounds a quotient or a root exactly, though a float has too few bits to hold it.
#pragma once

#include "kernels/core/sample.hpp"
#include "kernels/core/scaling.hpp"

namespace cuimg::kernels {

// A *boundary* is a value at which the rounded result changes, such as 2.5 when rounding to nearest. An
// estimate finds the nearest boundary. The sign of one fused multiply-add then says exactly which side of it
// the true value is on. For a / b near 2.5, that is the sign of fma(-2.5, b, a).
template <class Work>
struct BoundaryRounding {
    Work fraction;  // 0.5 for rounding to nearest, and 0 for truncating.
    // What to add to the boundary, so that the usual rounding of a result (half to even) then gives the right
    // integer.
    Work if_below;
    Work if_on;
    Work if_above;

    CUIMG_FN static constexpr BoundaryRounding of(RoundingRule rule) {
        if (rule == RoundingRule::toward_zero) return {0, -1, 0, 0};
        return {0.5, -0.5, rule == RoundingRule::half_to_even ? Work{0} : Work{0.5}, 0.5};
    }

    // For a value that is not negative, and within 1/4 of `estimate`. `excess(boundary)` has the sign of the
    // value less the boundary.
    template <class Excess>
    CUIMG_FN Work operator()(Work estimate, Excess excess) const {
        const Work boundary = estimate - fraction + integers_only<Work> - integers_only<Work> + fraction;
        const Work side = excess(boundary);
        const Work unless_below = side > 0 ? if_above : if_on;
        return boundary + (side < 0 ? if_below : unless_below);
    }
};

}  // namespace cuimg::kernels
