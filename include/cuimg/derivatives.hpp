/// @file
/// Sobel's and Scharr's derivatives, and the Laplacian. filter_options.hpp says what all filters share.
///
/// `dst` has the channels of `src`, and any of u8, u16, s16 and f32 unless a function says otherwise. An
/// unsigned `dst` gets the absolute value, saturated. Sums of integers are exact, and a multiplier is applied
/// to them in float. A sum of floats is within 1e-6 of the sum of its terms' absolute values.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/filter_options.hpp>
#include <cuimg/image_view.hpp>
#include <cuimg/stream.hpp>

namespace cuimg {

/// The direction of a derivative: x grows to the right, and y downwards.
enum class Axis { x, y };

/// The weights along the axis, and across it.
enum class Aperture {
    three,   ///< `-1 0 1` and `1 2 1`
    five,    ///< `-1 -2 0 2 1` and `1 4 6 4 1`
    seven,   ///< `-1 -4 -5 0 5 4 1` and `1 6 15 20 15 6 1`
    scharr,  ///< `-1 0 1` and `3 10 3`, which depends less on an edge's direction. First derivative only.
};

/// Which derivative. The second has the weights `1 -2 1`, `1 0 -2 0 1` or `1 2 -1 -4 -1 2 1` along the axis.
enum class Derivative { first, second };

/// What a result is multiplied by before it is rounded.
struct Multiplier {
    double factor = 1;
};

template <>
struct Setting<Aperture> {
    Aperture aperture = Aperture::three;

    Setting() = default;
    Setting(Aperture option) : aperture(option) {}
};

template <>
struct Setting<Derivative> {
    Derivative derivative = Derivative::first;

    Setting() = default;
    Setting(Derivative option) : derivative(option) {}
};

template <>
struct Setting<Multiplier> {
    double multiplier = 1;

    Setting() = default;
    Setting(Multiplier option) : multiplier(option.factor) {}
};

/// The options of the Sobel functions.
using DerivativeOptions = Options<Aperture, Derivative, Multiplier, Border, Parent, Mask, Alpha>;

/// The options of laplacian().
using LaplacianOptions = Options<Multiplier, Border, Parent, Mask, Alpha>;

/// The derivative along one axis.
CUIMG_API void sobel(ConstImageView src, ImageView dst, Axis axis, StreamRef stream = {});
CUIMG_API void sobel(ConstImageView src, ImageView dst, Axis axis, const DerivativeOptions& options,
                     StreamRef stream = {});

/// Both in one pass. `dx` and `dy` are both s16 or both f32.
CUIMG_API void sobel(ConstImageView src, ImageView dx, ImageView dy, StreamRef stream = {});
CUIMG_API void sobel(ConstImageView src, ImageView dx, ImageView dy, const DerivativeOptions& options,
                     StreamRef stream = {});

/// How two derivatives make a magnitude.
enum class Norm {
    l1,  ///< `|dx| + |dy|`
    l2,  ///< `sqrt(dx * dx + dy * dy)`; for integers, the exact root, rounded.
};

/// The gradient's length, in one pass.
CUIMG_API void sobel_magnitude(ConstImageView src, ImageView dst, Norm norm, StreamRef stream = {});
CUIMG_API void sobel_magnitude(ConstImageView src, ImageView dst, Norm norm, const DerivativeOptions& options,
                               StreamRef stream = {});

/// The gradient's direction in f32: degrees in [0, 360) from x towards y, to within 0.0001. Where it is flat,
/// 0. A Multiplier scales the angle.
CUIMG_API void sobel_direction(ConstImageView src, ImageView dst, StreamRef stream = {});
CUIMG_API void sobel_direction(ConstImageView src, ImageView dst, const DerivativeOptions& options,
                               StreamRef stream = {});

/// Which pixels around the centre the Laplacian takes.
enum class Neighbors { four, eight };

/// The sum of the neighbours, less the centre times their number.
CUIMG_API void laplacian(ConstImageView src, ImageView dst, Neighbors neighbors, StreamRef stream = {});
CUIMG_API void laplacian(ConstImageView src, ImageView dst, Neighbors neighbors,
                         const LaplacianOptions& options, StreamRef stream = {});

}  // namespace cuimg
