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
    /// u8, this and the next two equal Pillow 12's bytes, on which most classifiers were trained. With four
    /// channels, all three need a FourthChannel.
    pillow_bilinear,
    pillow_cubic,    ///< Pillow's `BICUBIC`, with a = -0.5.
    pillow_lanczos,  ///< Pillow's `LANCZOS`, with three lobes.
};

template <>
struct Setting<Interpolation> {
    Interpolation interpolation = Interpolation::bilinear;

    Setting() = default;
    Setting(Interpolation option) : interpolation(option) {}
};

/// What the last of four channels is. Pillow resizes the two kinds differently, so its methods have no
/// default. For the others it is `other`, as in OpenCV.
enum class FourthChannel {
    /// The colours are not premultiplied, as in Pillow's `RGBA`. They are resized between premultiply() and
    /// unpremultiply(), so that transparent pixels add no colour. The type is u8, u16 or f32.
    alpha,
    /// Padding, a fourth band, or the alpha of premultiplied colours. Each channel is resized on its own.
    other,
};

template <>
struct Setting<FourthChannel> {
    std::optional<FourthChannel> fourth_channel;

    Setting() = default;
    Setting(FourthChannel option) : fourth_channel(option) {}
};

/// The options of resize().
using ResizeOptions = Options<FourthChannel, UsingScratch>;

/// Stretches `src` to the size of `dst`, which has the same format and does not overlap it.
///
/// Nearest takes any format, and the others u8, u16, s16, f16 and f32. Integer results are within 1 of the
/// exact value. Floats are within 1e-6 of the largest pixel used, or 1e-5 with the cubic, Lanczos and Pillow
/// methods, before an f16 is rounded. Only Pillow's methods on u8 have other bounds: they round as Pillow
/// does, after each axis and in their weights. Either both images are empty, or neither.
CUIMG_API void resize(ConstImageView src, ImageView dst, Interpolation interpolation, StreamRef stream = {});

/// On the GPU, the cubic, Lanczos and Pillow methods need working memory, and so do FourthChannel::alpha and
/// `area` to under 256 pixels. In a capture without a UsingScratch, `area` uses a slower way, which needs
/// none.
CUIMG_API void resize(ConstImageView src, ImageView dst, Interpolation interpolation,
                      const ResizeOptions& options, StreamRef stream = {});

}  // namespace cuimg
