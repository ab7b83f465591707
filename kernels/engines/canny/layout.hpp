// How the Canny engine finds the candidates. A thread takes 8x8 pixels, all in registers, and writes them as
// bricks and seeds for the component engine, which does the hysteresis.
#pragma once

#include "kernels/engines/components/layout.hpp"

namespace cuimg::kernels {

inline constexpr int canny_side = 8;
inline constexpr int canny_threads = 128;

struct CannyArguments {
    BrickGrid grid;
    InputRows inputs[2];  // The image of bytes, or else dx and dy.
    StoredBrick* bricks;

    // Two neighbouring lanes share their bricks.
    CUIMG_FN u32 threads_across() const { return 2 * grid.bricks_across; }
    CUIMG_FN u32 threads() const {
        return threads_across() * divide_rounding_up<u32>(grid.height, canny_side);
    }
};

}  // namespace cuimg::kernels
