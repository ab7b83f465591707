/// @file
/// 3x3 Sobel gradients, of each of 1 to 4 channels on its own.
///
/// | `src` | `dst`             |
/// |-------|-------------------|
/// | u8    | u8, u16, s16, f32 |
/// | u16   | u16, f32          |
///
/// An unsigned output gets the absolute value, saturated. The output must not overlap the input.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/filter_options.hpp>
#include <cuimg/image_view.hpp>
#include <cuimg/stream.hpp>

namespace cuimg {

/// The direction of a derivative: x grows to the right, and y downwards.
enum class Axis { x, y };

/// How two derivatives make a magnitude.
enum class Norm {
    l1,  ///< `|dx| + |dy|`
    l2,  ///< `sqrt(dx * dx + dy * dy)`; integer results are the exact root, rounded.
};

/// The weights `-1 0 1` along the axis, times `1 2 1` across it.
CUIMG_API void sobel(ConstImageView src, ImageView dst, Axis axis, StreamRef stream = {});
CUIMG_API void sobel(ConstImageView src, ImageView dst, Axis axis, const FilterOptions& options,
                     StreamRef stream = {});

/// The gradient's length, in one pass.
CUIMG_API void sobel_magnitude(ConstImageView src, ImageView dst, Norm norm, StreamRef stream = {});
CUIMG_API void sobel_magnitude(ConstImageView src, ImageView dst, Norm norm, const FilterOptions& options,
                               StreamRef stream = {});

}  // namespace cuimg
