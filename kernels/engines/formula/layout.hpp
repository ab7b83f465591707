// How the general formula kernel divides an image: a thread for each pixel.
#pragma once

#include "kernels/engines/pointwise/layout.hpp"

namespace cuimg::kernels {

inline constexpr int formula_warps = 4;

// A formula's images, its mask, and the image that it passes on.
inline constexpr int max_formula_loads = 18;

struct FormulaArguments {
    RunGrid grid;  // A run is a block's pixels.
    int height;
    PixelPlace origin;
    OutputRows output;
    InputRows inputs[max_formula_loads];
};

}  // namespace cuimg::kernels
