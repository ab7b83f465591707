/// @file
/// A threshold that follows the local brightness. filter_options.hpp says what all filters share.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/filter_options.hpp>
#include <cuimg/image_view.hpp>
#include <cuimg/stream.hpp>
#include <cuimg/threshold.hpp>

namespace cuimg {

/// The blur that a pixel is compared with.
enum class LocalMean { box, gaussian };

/// A level for each pixel: the blur of its window, rounded to a byte, minus `offset`.
struct AdaptiveLevel {
    Window window;  ///< Odd sides, within the limits of that blur. It cannot be 1x1.
    double offset = 0;
    LocalMean mean = LocalMean::box;
};

/// The options of adaptive_threshold(). The default border is Border::replicate.
using AdaptiveOptions = Options<Border, Parent, Mask>;

/// threshold() of a u8c1 image, with each pixel's own level. `mode` is one of the two binary ones.
///
///     adaptive_threshold(page, ink, {31, 10}, 255, ThresholdMode::binary_inverted);
///
/// With LocalMean::box and a whole offset, it equals OpenCV's `adaptiveThreshold`.
CUIMG_API void adaptive_threshold(ConstImageView src, ImageView dst, const AdaptiveLevel& level, double value,
                                  ThresholdMode mode, StreamRef stream = {});
CUIMG_API void adaptive_threshold(ConstImageView src, ImageView dst, const AdaptiveLevel& level, double value,
                                  ThresholdMode mode, const AdaptiveOptions& options, StreamRef stream = {});

}  // namespace cuimg
