/// @file
/// Laying one image over another, and premultiplying. Alpha is 0 for transparent, and for opaque 255, 65535
/// or 1, by the type.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/image_view.hpp>
#include <cuimg/options.hpp>
#include <cuimg/stream.hpp>

namespace cuimg {

/// `top * alpha + bottom * (1 - alpha)` in every channel, rounded. For u8 that is exact.
///
/// `top`, `bottom` and `dst` have one format: u8, u16 or f32 with 1, 3 or 4 channels. `alpha` has one channel
/// of that type. See also blend(), for one weight.
CUIMG_API void composite(ConstImageView top, ConstImageView bottom, ConstImageView alpha, ImageView dst,
                         StreamRef stream = {});
CUIMG_API void composite(ConstImageView top, ConstImageView bottom, ConstImageView alpha, ImageView dst,
                         const WriteOptions& options, StreamRef stream = {});

/// Porter and Duff's "over", for four channels of u8, u16 or f32 whose colours are not premultiplied.
///
/// (255, 0, 0, 128) over (0, 0, 255, 128) gives (170, 0, 85, 192). Where both are transparent, all four
/// channels are 0.
CUIMG_API void composite_over(ConstImageView top, ConstImageView bottom, ImageView dst,
                              StreamRef stream = {});
CUIMG_API void composite_over(ConstImageView top, ConstImageView bottom, ImageView dst,
                              const WriteOptions& options, StreamRef stream = {});

/// Multiplies the three colours by alpha, for four channels of u8, u16 or f32. Integers are rounded exactly.
///
/// A blur, a resize or a warp treats each channel on its own, so the colour of transparent pixels would bleed
/// into their neighbours. Put it between this and unpremultiply():
///
///     pipeline.premultiply().gaussian_blur(9).unpremultiply();
///
/// A byte with little alpha keeps few levels of colour. Where that matters, convert() to a deeper type first.
CUIMG_API void premultiply(ConstImageView src, ImageView dst, StreamRef stream = {});
CUIMG_API void premultiply(ConstImageView src, ImageView dst, const WriteOptions& options,
                           StreamRef stream = {});

/// Divides the three colours by alpha, unless that is 0. Integers are rounded half up, and saturated.
CUIMG_API void unpremultiply(ConstImageView src, ImageView dst, StreamRef stream = {});
CUIMG_API void unpremultiply(ConstImageView src, ImageView dst, const WriteOptions& options,
                             StreamRef stream = {});

}  // namespace cuimg
