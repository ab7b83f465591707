/// @file
/// Linear maps of samples, for any format.
///
/// They compute in float, or in double where an image is s32; weights must be finite there. Integer results
/// round half to even and saturate, and NaN becomes 0. The images of a call have one format, except in
/// convert().
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/image_view.hpp>
#include <cuimg/options.hpp>
#include <cuimg/per_channel.hpp>
#include <cuimg/stream.hpp>

namespace cuimg {

/// `min + max - x` for integers, which is `255 - x` for u8 and `-1 - x` for signed ones, and `1 - x` for
/// floats. A fourth channel is copied by default.
CUIMG_API void invert(ConstImageView src, ImageView dst, StreamRef stream = {});
CUIMG_API void invert(ConstImageView src, ImageView dst, const WriteOptions& options, StreamRef stream = {});

/// `x * weight`. A fourth channel is copied by default, and needs no weight; given its own, it is scaled.
CUIMG_API void scale_channels(ConstImageView src, ImageView dst, const Scalar& weights,
                              StreamRef stream = {});
CUIMG_API void scale_channels(ConstImageView src, ImageView dst, const Scalar& weights,
                              const WriteOptions& options, StreamRef stream = {});

/// `fma(a, weight_a, b * weight_b)`.
CUIMG_API void blend(ConstImageView a, ConstImageView b, ImageView dst, double weight_a, double weight_b,
                     StreamRef stream = {});
CUIMG_API void blend(ConstImageView a, ConstImageView b, ImageView dst, double weight_a, double weight_b,
                     const WriteOptions& options, StreamRef stream = {});

/// The same values in the type of `dst`, which has as many channels as `src`.
CUIMG_API void convert(ConstImageView src, ImageView dst, StreamRef stream = {});
CUIMG_API void convert(ConstImageView src, ImageView dst, const WriteOptions& options, StreamRef stream = {});

/// `fma(x, multiplier, offset)` in the type of `dst`.
CUIMG_API void convert(ConstImageView src, ImageView dst, const Scalar& multiplier, const Scalar& offset,
                       StreamRef stream = {});
CUIMG_API void convert(ConstImageView src, ImageView dst, const Scalar& multiplier, const Scalar& offset,
                       const WriteOptions& options, StreamRef stream = {});

}  // namespace cuimg
