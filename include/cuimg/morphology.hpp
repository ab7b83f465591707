/// @file
/// Shrinking and growing bright areas. filter_options.hpp says what all filters share.
///
/// `dst` has the format of `src`. A window's sides may be even, and up to max_rectangle_window.
///
/// Unless the options name a Border, what lies past the edge is left out of the window, as in OpenCV. So is
/// every NaN. A window that is left with no sample gives NaN for floats, and otherwise the type's greatest
/// value in an erosion and its least in a dilation. Of the two zeros, -0 is the lesser.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/filter_options.hpp>
#include <cuimg/image_view.hpp>
#include <cuimg/stream.hpp>
#include <cuimg/structuring_element.hpp>

namespace cuimg {

/// The least sample under the element, which may be a side or a Window: `erode(src, dst, 3)`.
CUIMG_API void erode(ConstImageView src, ImageView dst, const StructuringElement& element,
                     StreamRef stream = {});
CUIMG_API void erode(ConstImageView src, ImageView dst, const StructuringElement& element,
                     const FilterOptions& options, StreamRef stream = {});

/// The greatest sample under the element. As in OpenCV, the element is not mirrored.
CUIMG_API void dilate(ConstImageView src, ImageView dst, const StructuringElement& element,
                      StreamRef stream = {});
CUIMG_API void dilate(ConstImageView src, ImageView dst, const StructuringElement& element,
                      const FilterOptions& options, StreamRef stream = {});

/// An erosion and then a dilation, which removes the bright details that the element does not fit into.
///
/// The dilation takes the element mirrored, so nothing shifts, even with an even window or a lopsided shape.
/// OpenCV's does not, and so differs for those. Both passes have the options' border.
CUIMG_API void open(ConstImageView src, ImageView dst, const StructuringElement& element,
                    StreamRef stream = {});
CUIMG_API void open(ConstImageView src, ImageView dst, const StructuringElement& element,
                    const FilterOptions& options, StreamRef stream = {});

/// A dilation and then an erosion, which fills the dark details. It does not shift the image either.
CUIMG_API void close(ConstImageView src, ImageView dst, const StructuringElement& element,
                     StreamRef stream = {});
CUIMG_API void close(ConstImageView src, ImageView dst, const StructuringElement& element,
                     const FilterOptions& options, StreamRef stream = {});

/// `src` minus its opening: the bright details. Here and in the next two, integers saturate.
CUIMG_API void top_hat(ConstImageView src, ImageView dst, const StructuringElement& element,
                       StreamRef stream = {});
CUIMG_API void top_hat(ConstImageView src, ImageView dst, const StructuringElement& element,
                       const FilterOptions& options, StreamRef stream = {});

/// The closing minus `src`: the dark details.
CUIMG_API void black_hat(ConstImageView src, ImageView dst, const StructuringElement& element,
                         StreamRef stream = {});
CUIMG_API void black_hat(ConstImageView src, ImageView dst, const StructuringElement& element,
                         const FilterOptions& options, StreamRef stream = {});

/// The dilation minus the erosion: the outlines.
CUIMG_API void morphological_gradient(ConstImageView src, ImageView dst, const StructuringElement& element,
                                      StreamRef stream = {});
CUIMG_API void morphological_gradient(ConstImageView src, ImageView dst, const StructuringElement& element,
                                      const FilterOptions& options, StreamRef stream = {});

}  // namespace cuimg
