/// @file
/// The sum or the mean of each row or each column, as OpenCV's `reduce` gives them. Each is one launch.
///
/// `src` is u8, u16, s16 or f32, with 1 to 4 channels. `dst` has those channels, and is s32 or f32. Integers
/// are added exactly, and floats in double, in the same order on the GPU and the CPU. The result is rounded
/// half to even, and saturated. If `src` is empty, `dst` must be too.
///
/// A sum of integers is never cut off: `dst` must be f32 if one might not fit in s32, which is past 8421504
/// samples of u8, 32768 of u16 and 65536 of s16.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/image_view.hpp>
#include <cuimg/stream.hpp>

namespace cuimg {

/// `dst` is one pixel wide, and as tall as `src`.
CUIMG_API void row_sums(ConstImageView src, ImageView dst, StreamRef stream = {});
/// @copydoc row_sums
CUIMG_API void row_means(ConstImageView src, ImageView dst, StreamRef stream = {});

/// `dst` is as wide as `src`, and one pixel tall.
CUIMG_API void column_sums(ConstImageView src, ImageView dst, StreamRef stream = {});
/// @copydoc column_sums
CUIMG_API void column_means(ConstImageView src, ImageView dst, StreamRef stream = {});

}  // namespace cuimg
