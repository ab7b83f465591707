/// @file
/// Resizing, with the sampling positions of OpenCV's CPU code, or of Pillow.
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
    cubic,     ///< The four around that position, by Keys' cubic with a = -0.75, as OpenCV's `INTER_CUBIC`.
    lanczos,   ///< The eight around it, as OpenCV's `INTER_LANCZOS4`.
    /// Pillow's `BILINEAR`. It is antialiased: where the image shrinks, the filter widens in proportion. On
    /// u8, this and the next two equal Pillow 12's bytes, on which most classifiers were trained. Four
    /// channels are each resized on their own, where Pillow would premultiply an RGBA image.
    pillow_bilinear,
    pillow_cubic,    ///< Pillow's `BICUBIC`, with a = -0.5.
    pillow_lanczos,  ///< Pillow's `LANCZOS`, with three lobes.
};

/// Stretches `src` to the size of `dst`, which has the same format and does not overlap it.
///
/// Nearest takes any format, and the others u8, u16, s16 and f32. Integer results are within 1 of the exact
/// value, and floats within 1e-6 of the largest pixel used. The cubic, Lanczos and Pillow methods also
/// take f16, and their floats are within 1e-5. Either both images are empty, or neither.
CUIMG_API void resize(ConstImageView src, ImageView dst, Interpolation interpolation, StreamRef stream = {});

/// The same, with working memory. On the GPU, the cubic, Lanczos and Pillow methods need it, and so does
/// `area` to under 256 pixels. Without it they take it from cuimg's pool, which puts allocation nodes into a
/// captured graph. In a capture, `area` uses a slower way instead, which needs no memory.
CUIMG_API void resize(ConstImageView src, ImageView dst, Interpolation interpolation, UsingScratch scratch,
                      StreamRef stream = {});

}  // namespace cuimg
