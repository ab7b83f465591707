// Rounds a quotient or a root exactly, though a float has too few bits to hold it.
#pragma once

#include "kernels/core/sample.hpp"
#include "kernels/core/scaling.hpp"

namespace cuimg::kernels {

// An estimate tells which boundary between two results is nearest. Which side of it the exact value is on is
// the sign of one fused multiply-add, and that is never wrong.
template <class Work>
struct BoundaryRounding {
    Work fraction;  // Of every boundary.
    // Steps from the boundary to where rounding half to even gives the result.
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
