/// @file
/// Mirroring and turning an image. They move whole pixels, of any format, and do not work in place.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/image_view.hpp>
#include <cuimg/stream.hpp>

namespace cuimg {

/// Which sides change places. `none` gives a copy, for a pipeline that flips only in some runs.
enum class Flip { left_right, up_down, both, none };

/// A turn by a multiple of 90 degrees. For other angles, see warp_affine().
enum class Turn { clockwise, half, counterclockwise };

/// The mirror image. `dst` has the size and the format of `src`.
CUIMG_API void flip(ConstImageView src, ImageView dst, Flip sides, StreamRef stream = {});

/// For a quarter turn, the width of `dst` is the height of `src`, and the other way round. Clockwise, the top
/// left pixel goes to the top right.
CUIMG_API void rotate(ConstImageView src, ImageView dst, Turn turn, StreamRef stream = {});

/// Pixel (x, y) goes to (y, x).
CUIMG_API void transpose(ConstImageView src, ImageView dst, StreamRef stream = {});

}  // namespace cuimg
