/// @file
/// Shrinking and growing bright areas. filter_options.hpp says what all filters share.
///
/// `dst` has the format of `src`. A window's sides may be even, and up to max_rectangle_window. Whether a NaN
/// wins depends on its place in the window.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/filter_options.hpp>
#include <cuimg/image_view.hpp>
#include <cuimg/stream.hpp>
#include <cuimg/structuring_element.hpp>

namespace cuimg {

namespace detail {
CUIMG_API void erode_by(ConstImageView src, ImageView dst, const StructuringElement& element,
                        const FilterOptions& options, StreamRef stream);
CUIMG_API void dilate_by(ConstImageView src, ImageView dst, const StructuringElement& element,
                         const FilterOptions& options, StreamRef stream);
}  // namespace detail

/// The least sample in the window, or under a StructuringElement.
CUIMG_API void erode(ConstImageView src, ImageView dst, Window window, StreamRef stream = {});
CUIMG_API void erode(ConstImageView src, ImageView dst, Window window, const FilterOptions& options,
                     StreamRef stream = {});
template <class Element, detail::IfElement<Element> = 0>
void erode(ConstImageView src, ImageView dst, const Element& element, StreamRef stream = {}) {
    detail::erode_by(src, dst, element, FilterOptions(), stream);
}
template <class Element, detail::IfElement<Element> = 0>
void erode(ConstImageView src, ImageView dst, const Element& element, const FilterOptions& options,
           StreamRef stream = {}) {
    detail::erode_by(src, dst, element, options, stream);
}

/// The greatest sample in the window, or under a StructuringElement. As in OpenCV, the element is not
/// mirrored.
CUIMG_API void dilate(ConstImageView src, ImageView dst, Window window, StreamRef stream = {});
CUIMG_API void dilate(ConstImageView src, ImageView dst, Window window, const FilterOptions& options,
                      StreamRef stream = {});
template <class Element, detail::IfElement<Element> = 0>
void dilate(ConstImageView src, ImageView dst, const Element& element, StreamRef stream = {}) {
    detail::dilate_by(src, dst, element, FilterOptions(), stream);
}
template <class Element, detail::IfElement<Element> = 0>
void dilate(ConstImageView src, ImageView dst, const Element& element, const FilterOptions& options,
            StreamRef stream = {}) {
    detail::dilate_by(src, dst, element, options, stream);
}

/// An erosion and then a dilation, which removes the bright details that the element does not fit into.
///
/// The dilation takes the element mirrored, so nothing shifts, even with an even window or a lopsided shape.
/// OpenCV's does not, and so differs for those. Both passes have the options' border.
CUIMG_API void open(ConstImageView src, ImageView dst, const StructuringElement& element,
                    StreamRef stream = {});
CUIMG_API void open(ConstImageView src, ImageView dst, const StructuringElement& element,
                    const ReplicatingOptions& options, StreamRef stream = {});

/// A dilation and then an erosion, which fills the dark details. It does not shift the image either.
CUIMG_API void close(ConstImageView src, ImageView dst, const StructuringElement& element,
                     StreamRef stream = {});
CUIMG_API void close(ConstImageView src, ImageView dst, const StructuringElement& element,
                     const ReplicatingOptions& options, StreamRef stream = {});

/// `src` minus its opening: the bright details. Here and in the next two, integers saturate.
CUIMG_API void top_hat(ConstImageView src, ImageView dst, const StructuringElement& element,
                       StreamRef stream = {});
CUIMG_API void top_hat(ConstImageView src, ImageView dst, const StructuringElement& element,
                       const ReplicatingOptions& options, StreamRef stream = {});

/// The closing minus `src`: the dark details.
CUIMG_API void black_hat(ConstImageView src, ImageView dst, const StructuringElement& element,
                         StreamRef stream = {});
CUIMG_API void black_hat(ConstImageView src, ImageView dst, const StructuringElement& element,
                         const ReplicatingOptions& options, StreamRef stream = {});

/// The dilation minus the erosion: the outlines.
CUIMG_API void morphological_gradient(ConstImageView src, ImageView dst, const StructuringElement& element,
                                      StreamRef stream = {});
CUIMG_API void morphological_gradient(ConstImageView src, ImageView dst, const StructuringElement& element,
                                      const ReplicatingOptions& options, StreamRef stream = {});

/// @cond
CUIMG_WARN_OF_IGNORED_OPTIONS(erode, FilterOptions)
CUIMG_WARN_OF_IGNORED_OPTIONS(dilate, FilterOptions)
/// @endcond

}  // namespace cuimg
