/// @file
/// Resizing, with the sampling positions of OpenCV's CPU code.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/image_view.hpp>
#include <cuimg/scratch.hpp>
#include <cuimg/stream.hpp>

namespace cuimg {

/// Which source pixels make output pixel x, where `scale = 1.0 / (dst / src)` in double; likewise along y.
enum class Interpolation {
    nearest,   ///< The one at `floor(x * scale)`. It equals OpenCV's `INTER_NEAREST`.
    bilinear,  ///< The two around `(x + 0.5) * scale - 0.5`, or the one at an edge.
    area,      ///< All that it covers, each by its share. It is for shrinking, where bilinear skips pixels.
};

/// Stretches `src` to the size of `dst`, which has the same format and does not overlap it.
///
/// Nearest takes any format, and the others u8, u16, s16 and f32. Integer results are within 1 of the exact
/// value, and floats within 1e-6 of the largest pixel used. Either both images are empty, or neither.
CUIMG_API void resize(ConstImageView src, ImageView dst, Interpolation interpolation, StreamRef stream = {});

/// The same, with working memory. Only `area` to under 256 pixels needs any, on the GPU. Without a `Scratch`
/// it takes that from cuimg's pool, or, in a graph capture, uses a slower way that needs none.
CUIMG_API void resize(ConstImageView src, ImageView dst, Interpolation interpolation, Scratch& scratch,
                      StreamRef stream = {});

}  // namespace cuimg
