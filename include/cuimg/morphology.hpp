/// @file
/// Shrinking and growing bright areas. filter_options.hpp says what all filters share.
///
/// `dst` has the format of `src`. A window's sides may be even. Whether a NaN wins depends on its place in
/// the window.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/filter_options.hpp>
#include <cuimg/image_view.hpp>
#include <cuimg/stream.hpp>

namespace cuimg {

/// The least sample in the window.
CUIMG_API void erode(ConstImageView src, ImageView dst, Window window, StreamRef stream = {});
CUIMG_API void erode(ConstImageView src, ImageView dst, Window window, const FilterOptions& options,
                     StreamRef stream = {});

/// The greatest sample in the window.
CUIMG_API void dilate(ConstImageView src, ImageView dst, Window window, StreamRef stream = {});
CUIMG_API void dilate(ConstImageView src, ImageView dst, Window window, const FilterOptions& options,
                      StreamRef stream = {});

/// @cond
CUIMG_WARN_OF_IGNORED_OPTIONS(erode, FilterOptions)
CUIMG_WARN_OF_IGNORED_OPTIONS(dilate, FilterOptions)
/// @endcond

}  // namespace cuimg
