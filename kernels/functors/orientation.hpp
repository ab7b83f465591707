// Flips and turns compute nothing, so their list is one of pixels.
#pragma once

#include "kernels/core/pixel.hpp"
#include "kernels/core/registry.hpp"

namespace cuimg::kernels {

template <class T>
using PixelsOf = TypeList<Pixel<T, 1>, Pixel<T, 2>, Pixel<T, 3>, Pixel<T, 4>>;
using MovedPixels = JoinEach<PixelsOf, BitPatterns>;

CUIMG_COMPILE_AHEAD(MirroringEngine, MovedPixels);
CUIMG_COMPILE_AHEAD(TransposingEngine, MovedPixels);

}  // namespace cuimg::kernels
