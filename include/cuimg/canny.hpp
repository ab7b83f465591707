/// @file
/// Canny's edges, equal to OpenCV's with an aperture of 3.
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

/// The options of canny().
struct CannyOptions : ScratchOptions {
    Norm norm = Norm::l1;

    CannyOptions() = default;

    /// From a Norm, a UsingScratch, or both.
    template <class... Options,
              class = std::enable_if_t<(detail::is_one_of<Options, Norm, UsingScratch> && ...)>>
    CannyOptions(const Options&... options) {
        (set(options), ...);
    }

private:
    using ScratchOptions::set;
    void set(Norm option) { norm = option; }
};

/// 255 on the edges of `src`, and 0 elsewhere. Both images are u8c1. The gradient is that of a 3x3 sobel()
/// with a replicated border, so a step of 100 has the magnitude 400. It does not blur first.
///
///     canny(gray, edges, {50, 150}, UsingScratch{scratch}, stream);
///
/// @throws Error if a threshold is NaN, or `dst` overlaps an input.
CUIMG_API void canny(ConstImageView src, ImageView dst, CannyThresholds thresholds, StreamRef stream = {});
CUIMG_API void canny(ConstImageView src, ImageView dst, CannyThresholds thresholds,
                     const CannyOptions& options, StreamRef stream = {});

/// The same from derivatives of your own, such as Scharr's or those of a u16 image. Both are s16c1.
CUIMG_API void canny(ConstImageView dx, ConstImageView dy, ImageView dst, CannyThresholds thresholds,
                     StreamRef stream = {});
CUIMG_API void canny(ConstImageView dx, ConstImageView dy, ImageView dst, CannyThresholds thresholds,
                     const CannyOptions& options, StreamRef stream = {});

}  // namespace cuimg
