/// @file
/// Blurs, and filters of your own. filter_options.hpp says what all filters share.
///
/// They sum in float. Before it is rounded, a sum is off by at most `1e-7 * n` of the total of its terms'
/// absolute values, where n is the number of weights. So a blur of integers is within 1 of the exact one.
/// Past 7x7, blurs of u8 sum in integers: a box is exact, and a Gaussian within 0.6 of the exact value.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/filter_options.hpp>
#include <cuimg/image_view.hpp>
#include <cuimg/stream.hpp>

#include <vector>

namespace cuimg {

/// The most pixels on a side of gaussian_blur()'s window.
inline constexpr int max_gaussian_window = 127;
/// The same for box_blur().
inline constexpr int max_box_window = 255;

/// A Gaussian's standard deviation in pixels, along both axes.
struct Sigma {
    double pixels = 0;
};

/// One for each axis.
struct Sigmas {
    double x = 0;
    double y = 0;
};

template <>
struct Setting<Sigma> {
    /// Left out, it is OpenCV's: `0.3 * ((side - 1) / 2 - 1) + 0.8`, and for sides of 3, 5 and 7 the weights
    /// `1 2 1`, `1 4 6 4 1` and `2 7 14 18 14 7 2`.
    std::optional<double> sigma;
    std::optional<double> sigma_y;  ///< Left out, `sigma` serves both axes.

    Setting() = default;
    Setting(Sigma option) : sigma(option.pixels) {}
    Setting(Sigmas option) : sigma(option.x), sigma_y(option.y) {}
};

/// The options of gaussian_blur().
using GaussianOptions = Options<Sigma, Border, Parent, UsingScratch, Mask, Alpha>;

/// A Sigma or Sigmas, from which a Gaussian's window follows.
struct GaussianWidth : Setting<Sigma> {
    GaussianWidth(Sigma along_both_axes) : Setting(along_both_axes) {}
    GaussianWidth(Sigmas along_each_axis) : Setting(along_each_axis) {}
};

/// A Gaussian blur in a window with odd sides up to max_gaussian_window. `dst` has the format of `src`.
///
/// Ties round away from zero. For u8 with sides of 3, 5 or 7 and no sigma, the result is OpenCV's exactly.
CUIMG_API void gaussian_blur(ConstImageView src, ImageView dst, Window window, StreamRef stream = {});
CUIMG_API void gaussian_blur(ConstImageView src, ImageView dst, Window window, const GaussianOptions& options,
                             StreamRef stream = {});

/// The same from a Sigma or Sigmas alone: `gaussian_blur(src, dst, Sigma{2.5})`.
///
/// The window is OpenCV's, which reaches 3 sigmas from its centre for u8, and 4 for the other types.
/// @throws Error if that is past max_gaussian_window, as it is for a sigma over 21, or over 15.8.
CUIMG_API void gaussian_blur(ConstImageView src, ImageView dst, GaussianWidth sigma, StreamRef stream = {});
CUIMG_API void gaussian_blur(ConstImageView src, ImageView dst, GaussianWidth sigma,
                             const FilterOptions& options, StreamRef stream = {});

/// The mean of a window with odd sides up to max_box_window. `dst` has the format of `src`.
CUIMG_API void box_blur(ConstImageView src, ImageView dst, Window window, StreamRef stream = {});
CUIMG_API void box_blur(ConstImageView src, ImageView dst, Window window, const FilterOptions& options,
                        StreamRef stream = {});

/// Weights along x, and then along y: 1 to 31 of each, from the left and from the top.
///
/// As in OpenCV, the weights are not mirrored. `dst` is u8, u16, s16 or f32; an unsigned one gets 0 for a
/// negative sum.
CUIMG_API void separable_filter(ConstImageView src, ImageView dst, const std::vector<float>& horizontal,
                                const std::vector<float>& vertical, StreamRef stream = {});
CUIMG_API void separable_filter(ConstImageView src, ImageView dst, const std::vector<float>& horizontal,
                                const std::vector<float>& vertical, const WindowOptions& options,
                                StreamRef stream = {});

/// The most pixels on a side of filter()'s window.
inline constexpr int max_filter_window = 15;

/// The same with a weight for each pixel of the window, row by row.
CUIMG_API void filter(ConstImageView src, ImageView dst, Window window, const std::vector<float>& weights,
                      StreamRef stream = {});
CUIMG_API void filter(ConstImageView src, ImageView dst, Window window, const std::vector<float>& weights,
                      const WindowOptions& options, StreamRef stream = {});

}  // namespace cuimg
