// Canny's rule for one pixel: whether its gradient is a local maximum across the edge, and strong enough.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/core/sample.hpp"
#include "kernels/engines/canny/layout.hpp"
#include "kernels/functors/parts/setup_task.hpp"

namespace cuimg::kernels {

// What magnitudes are compared with.
template <class Number>
struct CannyBounds {
    Number low;
    Number high;
};

// The records are the two thresholds, in either order.
struct CannySetup : ScalarSetup<2> {
    bool is_squared;
    bool is_of_integers;  // Then the magnitudes are whole numbers, and so are the bounds.

    template <class Number>
    CUIMG_FN void operator()(CannyBounds<Number>& bounds, int /*channels*/,
                             const ScalarRecord* records) const {
        const auto bound = [&](double threshold) {
            constexpr double largest_float = 0x1.fffffep127;
            constexpr double above_any_whole_magnitude = 0x1p60;
            const double kept = threshold > 0 ? threshold : 0;
            const double magnitude = is_squared ? kept * kept : kept;
            return static_cast<Number>(is_of_integers
                                           ? round_down(lesser(magnitude, above_any_whole_magnitude))
                                           : lesser(magnitude, largest_float));
        };
        const Number first = bound(records[0].values[0]);
        const Number second = bound(records[1].values[0]);
        bounds = {lesser(first, second), greater(first, second)};
    }
};

// A magnitude is |dx| + |dy|, or with `IsSquared`, dx^2 + dy^2. Those of integer samples are exact. With the
// 3x3 Sobel of bytes they are below 2^24, so `Number` is then float, which a GPU adds at twice the rate of
// int.
template <GradientSource Source, class SampleType, bool IsSquared>
struct CannyRule {
    using Sample = SampleType;
    using Number = Conditional<Source == GradientSource::sobel3 || is_float<Sample>, float, s64>;
    static constexpr GradientSource source = Source;

    CannyBounds<Number> bounds;

    CUIMG_FN static Number magnitude(Number dx, Number dy) {
        if constexpr (!IsSquared) {
            return absolute(dx) + absolute(dy);
        } else {
            return dx * dx + dy * dy;
        }
    }

    // `around(right, down)` is the magnitude so far from the pixel, and 0 outside the image. Of two equal
    // neighbours in a row or a column, the first is the candidate.
    template <class Around>
    CUIMG_FN bool is_candidate(Number dx, Number dy, const Around& around) const {
        // The tangents of 22.5 and 67.5 degrees, in OpenCV's 15 bits of fraction.
        const bool is_horizontal = excess_over_dy(13573, dx, dy) > 0;
        const bool is_vertical = excess_over_dy(79109, dx, dy) < 0;
        // The signs matter only for a diagonal, where neither derivative is 0.
        const bool rises = dx * dy < 0;
        const bool is_straight = is_horizontal || is_vertical;
        const Number own = around(0, 0);
        const auto beats = [&](int side) {
            const Number diagonal = rises ? around(-side, side) : around(side, side);
            const Number straight = is_horizontal ? around(side, 0) : around(0, side);
            if constexpr (is_float<Sample>) {
                const Number other = is_straight ? straight : diagonal;
                return is_straight && side > 0 ? own >= other : own > other;
            } else {
                const Number tie = side > 0 ? 1 : 0;
                return own > (is_straight ? straight - tie : diagonal);
            }
        };
        // All three are worked out first, so that the && needs no branches.
        const bool is_above_low = own > bounds.low;
        const bool beats_earlier = beats(-1);
        const bool beats_later = beats(1);
        return is_above_low && beats_earlier && beats_later;
    }

    CUIMG_FN bool is_strong(Number magnitude) const { return magnitude > bounds.high; }

private:
    // It has the sign of tangent * |dx| - |dy|. A fused multiply-add gets that exactly.
    CUIMG_FN static Number excess_over_dy(int tangent, Number dx, Number dy) {
        constexpr int one = 1 << 15;
        if constexpr (is_same<Number, float>) {
            return multiply_add(static_cast<float>(tangent) / one, absolute(dx), -absolute(dy));
        } else {
            return tangent * absolute(dx) - one * absolute(dy);
        }
    }
};

template <GradientSource Source, class... Samples>
using CannyRulesFor = TypeList<CannyRule<Source, Samples, false>..., CannyRule<Source, Samples, true>...>;

using CannyRules =
    Join<CannyRulesFor<GradientSource::sobel3, u8>, CannyRulesFor<GradientSource::any_aperture, u8, u16, f32>,
         CannyRulesFor<GradientSource::given, s16, f32>>;
CUIMG_COMPILE_AHEAD(CannyEngine, CannyRules);
CUIMG_COMPILE_AHEAD(RecordEngine, SetupTasks<CannySetup, CannyBounds<float>>);
CUIMG_COMPILE_AHEAD(RecordEngine, SetupTasks<CannySetup, CannyBounds<s64>>);

}  // namespace cuimg::kernels
