/// @file
/// Moving pixels between kinds of memory, and setting them. Any format.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/image.hpp>
#include <cuimg/options.hpp>
#include <cuimg/per_channel.hpp>
#include <cuimg/stream.hpp>

namespace cuimg {

/// Copies between images of one size and format, in any two kinds of memory.
///
/// A copy between the GPU and Memory::pinned on a stream is asynchronous, as is one within the GPU. Any
/// other has finished on return. Only contiguous images can be copied from one GPU to another.
CUIMG_API void copy(ConstImageView src, ImageView dst, StreamRef stream = {});
/// With a mask or an alpha option, all the images must be on the GPU, or none.
CUIMG_API void copy(ConstImageView src, ImageView dst, const WriteOptions& options, StreamRef stream = {});

/// A copy in a new image on the current GPU. It allocates: in a loop, use copy().
CUIMG_API Image upload(ConstImageView src, StreamRef stream = {});

/// A copy in a new image in Memory::host, finished on return. It allocates: in a loop, use copy().
CUIMG_API Image download(ConstImageView src, StreamRef stream = {});

/// Sets every pixel to `value`, rounded and saturated. A float image also takes NaN.
CUIMG_API void fill(ImageView dst, const Scalar& value, StreamRef stream = {});
CUIMG_API void fill(ImageView dst, const Scalar& value, const WriteOptions& options, StreamRef stream = {});

}  // namespace cuimg
