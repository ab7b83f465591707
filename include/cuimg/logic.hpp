/// @file
/// Making masks and combining them. For a masked copy, give copy() a Mask.
///
/// The bitwise operations take integer images of one format. A constant is a whole number that fits the
/// sample's bits, read as signed or as unsigned: for 16 bits, -32768 to 65535.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/image_view.hpp>
#include <cuimg/options.hpp>
#include <cuimg/per_channel.hpp>
#include <cuimg/stream.hpp>

namespace cuimg {

/// `a & b`.
CUIMG_API void bitwise_and(ConstImageView a, ConstImageView b, ImageView dst, StreamRef stream = {});
CUIMG_API void bitwise_and(ConstImageView a, ConstImageView b, ImageView dst, const WriteOptions& options,
                           StreamRef stream = {});
CUIMG_API void bitwise_and(ConstImageView src, const Scalar& constant, ImageView dst, StreamRef stream = {});
CUIMG_API void bitwise_and(ConstImageView src, const Scalar& constant, ImageView dst,
                           const WriteOptions& options, StreamRef stream = {});

/// `a | b`.
CUIMG_API void bitwise_or(ConstImageView a, ConstImageView b, ImageView dst, StreamRef stream = {});
CUIMG_API void bitwise_or(ConstImageView a, ConstImageView b, ImageView dst, const WriteOptions& options,
                          StreamRef stream = {});
CUIMG_API void bitwise_or(ConstImageView src, const Scalar& constant, ImageView dst, StreamRef stream = {});
CUIMG_API void bitwise_or(ConstImageView src, const Scalar& constant, ImageView dst,
                          const WriteOptions& options, StreamRef stream = {});

/// `a ^ b`.
CUIMG_API void bitwise_xor(ConstImageView a, ConstImageView b, ImageView dst, StreamRef stream = {});
CUIMG_API void bitwise_xor(ConstImageView a, ConstImageView b, ImageView dst, const WriteOptions& options,
                           StreamRef stream = {});
CUIMG_API void bitwise_xor(ConstImageView src, const Scalar& constant, ImageView dst, StreamRef stream = {});
CUIMG_API void bitwise_xor(ConstImageView src, const Scalar& constant, ImageView dst,
                           const WriteOptions& options, StreamRef stream = {});

/// `~x`.
CUIMG_API void bitwise_not(ConstImageView src, ImageView dst, StreamRef stream = {});
CUIMG_API void bitwise_not(ConstImageView src, ImageView dst, const WriteOptions& options,
                           StreamRef stream = {});

/// How `a` must relate to `b`. With a NaN, only not_equal holds.
enum class Comparison { less, less_equal, equal, not_equal, greater_equal, greater };

/// 255 for each sample where the comparison holds, and 0 elsewhere.
///
/// The inputs have any one format, and `dst` is u8 with as many channels. A constant is compared as a float,
/// or for s32 as a double.
CUIMG_API void compare(ConstImageView a, ConstImageView b, ImageView dst, Comparison comparison,
                       StreamRef stream = {});
CUIMG_API void compare(ConstImageView a, ConstImageView b, ImageView dst, Comparison comparison,
                       const WriteOptions& options, StreamRef stream = {});
CUIMG_API void compare(ConstImageView src, const Scalar& constant, ImageView dst, Comparison comparison,
                       StreamRef stream = {});
CUIMG_API void compare(ConstImageView src, const Scalar& constant, ImageView dst, Comparison comparison,
                       const WriteOptions& options, StreamRef stream = {});

}  // namespace cuimg
