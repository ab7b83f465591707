// The bilateral filter's weights. A result is the weighted sum of its taps times the reciprocal of the
// weights' total. Both start with the centre, whose weight is 1, and add the disc's other taps row by row.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/core/sample.hpp"
#include "kernels/functors/parts/setup_task.hpp"

namespace cuimg::kernels {

inline constexpr int max_bilateral_radius = 15;

// 2^x for x <= 0, to 3 parts in a million, and with the same bits on every processor. Under 2^-30, and for a
// NaN, it is 0.
CUIMG_FN float fading(float x) {
    constexpr float least = -30;
    const float clamped = x > least ? x : least;
    const float rounded = clamped + integers_only<float>;
    const float f = clamped - (rounded - integers_only<float>);
    // Taylor's series of exp(f ln 2).
    float power = multiply_add(1.33335581e-3F, f, 9.61812911e-3F);
    power = multiply_add(multiply_add(power, f, 5.55041087e-2F), f, 0.240226507F);
    power = multiply_add(multiply_add(power, f, 0.693147181F), f, 1.0F);
    return x > least ? bit_cast<float>(bit_cast<u32>(power) + (bit_cast<u32>(rounded) << 23)) : 0;
}

struct Bilateral {
    int radius;
    // Each is -log2(e) / (2 sigma^2).
    float per_squared_distance;
    float per_squared_difference;

    CUIMG_FN float space_weight(int dx, int dy) const {
        return fading(static_cast<float>(dx * dx + dy * dy) * per_squared_distance);
    }
    // `difference` is the sum of the channels' absolute differences.
    CUIMG_FN float color_weight(float difference) const {
        return fading(difference * difference * per_squared_difference);
    }

    // A tap whose weight is 0 adds nothing, even if it is NaN or infinite.
    CUIMG_FN static float added(float sum, float weight, float tap) {
        const float with_tap = multiply_add(weight, tap, sum);
        return weight == 0 ? sum : with_tap;
    }
    // Where a guide gives the difference, this takes the weight from a tap that is NaN in the source.
    CUIMG_FN static float unless_missing(float difference, float tap) {
        return is_nan(tap) ? tap : difference;
    }

    // Calls `visit(dx, dy)` for the taps after the centre.
    template <class Visit>
    CUIMG_FN void for_each_tap(const Visit& visit) const {
        int reach = 0;
        CUIMG_KEEP_ROLLED
        for (int dy = -radius; dy <= radius; ++dy) {
            const int room = radius * radius - dy * dy;
            while ((reach + 1) * (reach + 1) <= room) ++reach;
            while (reach * reach > room) --reach;
            CUIMG_KEEP_ROLLED
            for (int dx = -reach; dx <= reach; ++dx) {
                if (dx != 0 || dy != 0) visit(dx, dy);
            }
        }
    }
};

// The records are the sigmas of colour and of space.
struct BilateralSetup : ScalarSetup<2> {
    CUIMG_FN void operator()(Bilateral& filter, int /*channels*/, const ScalarRecord* sigmas) const {
        const auto exponent_for = [](double sigma) {
            constexpr double ln_2 = 0x1.62e42fefa39efp-1;
            constexpr double steepest = -1e38;  // An infinite one would make NaN of a distance of 0.
            return static_cast<float>(greater(steepest, -1 / (2 * sigma * sigma * ln_2)));
        };
        filter.per_squared_difference = exponent_for(sigmas[0].values[0]);
        filter.per_squared_distance = exponent_for(sigmas[1].values[0]);
    }
};

using Bilaterals = TypeList<Bilateral>;
CUIMG_COMPILE_AHEAD(BilateralEngine, Bilaterals);
CUIMG_COMPILE_AHEAD(RecordEngine, SetupTasks<BilateralSetup, Bilateral>);

}  // namespace cuimg::kernels
