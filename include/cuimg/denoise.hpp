/// @file
/// Filters that remove noise and keep edges. filter_options.hpp says what all filters share.
///
/// `dst` has the format of `src`.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/filter_options.hpp>
#include <cuimg/image_view.hpp>
#include <cuimg/stream.hpp>

namespace cuimg {

/// The most pixels on a side of median()'s window for u16, s16 and f32. For u8 it is max_window.
inline constexpr int max_wide_median_window = 7;

/// The middle one of the sorted samples of a square with an odd side. The default border is
/// Border::replicate, with which it equals OpenCV's `medianBlur`.
///
/// A NaN is a missing sample, and is left out of the window. If an even number is left, the result is the
/// greater of the middle two, and if none is, NaN.
CUIMG_API void median(ConstImageView src, ImageView dst, int side, StreamRef stream = {});
CUIMG_API void median(ConstImageView src, ImageView dst, int side, const WindowOptions& options,
                      StreamRef stream = {});

/// The parameters of bilateral(), in the order of OpenCV's `bilateralFilter`.
struct BilateralWeights {
    /// From 1 to max_window. The window is a disc whose radius is `diameter / 2`, or 1 if that is 0.
    int diameter = 0;
    /// A Gaussian's sigma over the difference from the centre pixel, in the units of the samples. That is the
    /// sum of all the channels' absolute differences, alpha's included.
    double sigma_color = 0;
    /// A Gaussian's sigma over the distance from the centre, in pixels.
    double sigma_space = 0;
};

/// A weighted mean, in which a pixel counts less the farther it is from the centre, and the more it differs.
///
///     bilateral(photo, smooth, {9, 50, 3});
///
/// For u8 it is within 1 of OpenCV's. A pixel that has a NaN is left out of its neighbours' means, and its
/// own result is NaN.
CUIMG_API void bilateral(ConstImageView src, ImageView dst, const BilateralWeights& weights,
                         StreamRef stream = {});
CUIMG_API void bilateral(ConstImageView src, ImageView dst, const BilateralWeights& weights,
                         const WindowOptions& options, StreamRef stream = {});

/// The same with the differences taken in `guide`, so that `dst` keeps that image's edges. A camera's picture
/// can so guide its depth map.
///
/// `guide` has the size of `src`, and any format that filters take. A ConstantBorder serves both images.
CUIMG_API void bilateral(ConstImageView src, ConstImageView guide, ImageView dst,
                         const BilateralWeights& weights, StreamRef stream = {});
CUIMG_API void bilateral(ConstImageView src, ConstImageView guide, ImageView dst,
                         const BilateralWeights& weights, const Options<Border, Mask, Alpha>& options,
                         StreamRef stream = {});

}  // namespace cuimg
