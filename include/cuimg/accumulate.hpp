/// @file
/// Running sums and averages. `sum` is f32, with as many channels as the inputs, which may have any type; for
/// f16 inputs it may be f16 too. They compute in float.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/image_view.hpp>
#include <cuimg/options.hpp>
#include <cuimg/stream.hpp>

namespace cuimg {

/// `sum += src`.
CUIMG_API void accumulate(ConstImageView src, ImageView sum, StreamRef stream = {});
CUIMG_API void accumulate(ConstImageView src, ImageView sum, const WriteOptions& options,
                          StreamRef stream = {});

/// `sum = fma(sum, 1 - weight, src * weight)`, a running average: NPP's AddWeighted.
CUIMG_API void accumulate_weighted(ConstImageView src, ImageView sum, double weight, StreamRef stream = {});
CUIMG_API void accumulate_weighted(ConstImageView src, ImageView sum, double weight,
                                   const WriteOptions& options, StreamRef stream = {});

/// `sum = fma(src, src, sum)`.
CUIMG_API void accumulate_square(ConstImageView src, ImageView sum, StreamRef stream = {});
CUIMG_API void accumulate_square(ConstImageView src, ImageView sum, const WriteOptions& options,
                                 StreamRef stream = {});

/// `sum = fma(a, b, sum)`.
CUIMG_API void accumulate_product(ConstImageView a, ConstImageView b, ImageView sum, StreamRef stream = {});
CUIMG_API void accumulate_product(ConstImageView a, ConstImageView b, ImageView sum,
                                  const WriteOptions& options, StreamRef stream = {});

}  // namespace cuimg
