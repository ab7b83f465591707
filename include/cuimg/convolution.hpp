/// @file
/// Blurs, and filters of your own. filter_options.hpp says what all filters share.
///
/// They sum in float. Before it is rounded, a sum is off by at most `1e-7 * n` of the total of its terms'
/// absolute values, where n is the number of weights. So a blur of integers is within 1 of the exact one.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/filter_options.hpp>
#include <cuimg/image_view.hpp>
#include <cuimg/stream.hpp>

#include <vector>

namespace cuimg {

/// A Gaussian's standard deviation in pixels, along both axes.
struct Sigma {
    double pixels = 0;
};

/// The options of gaussian_blur().
struct GaussianOptions : FilterOptions {
    /// Left out, it is OpenCV's: `0.3 * ((side - 1) / 2 - 1) + 0.8`, and for sides of 3, 5 and 7 the weights
    /// `1 2 1`, `1 4 6 4 1` and `2 7 14 18 14 7 2`.
    std::optional<double> sigma;

    GaussianOptions() = default;

    /// From any of a Sigma, and what makes FilterOptions.
    template <class... Options,
              class = std::enable_if_t<
                  (detail::is_one_of<Options, Sigma, Border, ConstantBorder, Mask, Alpha> && ...)>>
    GaussianOptions(const Options&... options) {
        (set(options), ...);
    }

private:
    using FilterOptions::set;
    void set(Sigma option) { sigma = option.pixels; }
};

/// A Gaussian blur in a window with odd sides. `dst` has the format of `src`.
///
/// Ties round away from zero. For u8 with sides of 3, 5 or 7 and no sigma, the result is OpenCV's exactly.
CUIMG_API void gaussian_blur(ConstImageView src, ImageView dst, Window window, StreamRef stream = {});
CUIMG_API void gaussian_blur(ConstImageView src, ImageView dst, Window window, const GaussianOptions& options,
                             StreamRef stream = {});

/// The mean of a window with odd sides. `dst` has the format of `src`.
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
                                const std::vector<float>& vertical, const FilterOptions& options,
                                StreamRef stream = {});

/// The most pixels on a side of filter()'s window.
inline constexpr int max_filter_window = 15;

/// The same with a weight for each pixel of the window, row by row.
CUIMG_API void filter(ConstImageView src, ImageView dst, Window window, const std::vector<float>& weights,
                      StreamRef stream = {});
CUIMG_API void filter(ConstImageView src, ImageView dst, Window window, const std::vector<float>& weights,
                      const FilterOptions& options, StreamRef stream = {});

/// @cond
CUIMG_WARN_OF_IGNORED_OPTIONS(box_blur, FilterOptions)
CUIMG_WARN_OF_IGNORED_OPTIONS(separable_filter, FilterOptions)
CUIMG_WARN_OF_IGNORED_OPTIONS(filter, FilterOptions)
/// @endcond

}  // namespace cuimg
