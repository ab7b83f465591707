/// @file
/// Canny's edges. For u8 with an aperture of 3 or 5, they equal OpenCV's.
///
/// The hysteresis follows an edge through the whole image. It works on components, so what components.hpp
/// says of launches, working memory and sizes holds here too.
#pragma once

#include <cuimg/derivatives.hpp>
#include <cuimg/detail/export.hpp>
#include <cuimg/image_view.hpp>
#include <cuimg/scratch.hpp>
#include <cuimg/stream.hpp>

namespace cuimg {

/// Magnitudes of the gradient. An edge is a line of local maxima above `low`, of which at least one is above
/// `high`. As in OpenCV, the two may be given in either order.
struct CannyThresholds {
    double low;
    double high;
};

template <>
struct Setting<Norm> {
    Norm norm = Norm::l1;

    Setting() = default;
    Setting(Norm option) : norm(option) {}
};

/// The options of canny().
using CannyOptions = Options<Norm, Aperture, UsingScratch>;

/// The options of canny() from derivatives of your own.
using DerivativeCannyOptions = Options<Norm, UsingScratch>;

/// 255 on the edges of `src`, and 0 elsewhere. `src` is u8c1, u16c1 or f32c1, and `dst` is u8c1. The gradient
/// is that of sobel() with a replicated border, and is never saturated. With the default 3x3 Aperture, a step
/// of 100 has the magnitude 400. It does not blur first. A pixel whose window has a NaN is no edge.
///
///     canny(gray, edges, {50, 150}, UsingScratch{scratch}, stream);
///
/// @throws Error if a threshold is NaN, or `dst` overlaps an input.
CUIMG_API void canny(ConstImageView src, ImageView dst, CannyThresholds thresholds, StreamRef stream = {});
CUIMG_API void canny(ConstImageView src, ImageView dst, CannyThresholds thresholds,
                     const CannyOptions& options, StreamRef stream = {});

/// The same from derivatives of your own, such as a colour image's. Both are s16c1, or both f32c1.
CUIMG_API void canny(ConstImageView dx, ConstImageView dy, ImageView dst, CannyThresholds thresholds,
                     StreamRef stream = {});
CUIMG_API void canny(ConstImageView dx, ConstImageView dy, ImageView dst, CannyThresholds thresholds,
                     const DerivativeCannyOptions& options, StreamRef stream = {});

}  // namespace cuimg
