// How the Canny engine finds the candidates. A thread takes 8x8 pixels, all in registers, and writes them as
// bricks and seeds for the component engine, which does the hysteresis.
#pragma once

#include "kernels/engines/components/layout.hpp"

namespace cuimg::kernels {

inline constexpr int canny_side = 8;
inline constexpr int canny_threads = 128;

// Where a rule gets its gradients from.
enum class GradientSource {
    sobel3,        // The 3x3 Sobel of an image of bytes, which has a faster kernel.
    any_aperture,  // An image, and CannyArguments::aperture.
    given,         // The caller's dx and dy.
};

// The weights of an aperture, from its centre outwards. Taps on opposite sides are combined before they are
// weighted, so in floats too a flat image has no gradient, and a step has the same on both of its sides.
struct ApertureWeights {
    static constexpr int most_radius = 3;
    int radius;
    int smoothing[most_radius + 1];
    int difference[most_radius + 1];

    // In both, `tap(i)` is the sample so far from the centre.
    template <class Tap>
    CUIMG_FN auto smoothed(const Tap& tap) const {
        using Value = decltype(tap(0));
        Value sum = static_cast<Value>(smoothing[0]) * tap(0);
        CUIMG_UNROLL
        for (int i = 1; i <= most_radius; ++i) {
            if (i <= radius) sum = multiply_add(static_cast<Value>(smoothing[i]), tap(i) + tap(-i), sum);
        }
        return sum;
    }
    template <class Tap>
    CUIMG_FN auto differenced(const Tap& tap) const {
        using Value = decltype(tap(0));
        Value sum = 0;
        CUIMG_UNROLL
        for (int i = 1; i <= most_radius; ++i) {
            if (i <= radius) sum = multiply_add(static_cast<Value>(difference[i]), tap(i) - tap(-i), sum);
        }
        return sum;
    }
};

struct CannyArguments {
    BrickGrid grid;
    InputRows inputs[2];  // The image, or else dx and dy.
    StoredBrick* bricks;
    ApertureWeights aperture;

    // Two neighbouring lanes share their bricks.
    CUIMG_FN u32 threads_across() const { return 2 * grid.bricks_across; }
    CUIMG_FN u32 threads() const {
        return threads_across() * divide_rounding_up<u32>(grid.height, canny_side);
    }
};

}  // namespace cuimg::kernels
