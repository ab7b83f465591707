/// @file
/// Comparing samples with bounds, for any format.
///
/// Integers are compared with the bound exactly, and floats with the nearest float. A bound may be
/// infinite, but not NaN. A NaN sample is neither above a threshold nor inside a range.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/image_view.hpp>
#include <cuimg/options.hpp>
#include <cuimg/per_channel.hpp>
#include <cuimg/stream.hpp>

namespace cuimg {

/// OpenCV's five modes.
enum class ThresholdMode {
    binary,            ///< `x > level ? value : 0`
    binary_inverted,   ///< `x > level ? 0 : value`
    truncate,          ///< `x > level ? level : x`; for integers the level is rounded down.
    to_zero,           ///< `x > level ? x : 0`
    to_zero_inverted,  ///< `x > level ? 0 : x`
};

/// Thresholds each sample. `dst` has the format of `src`. Only the binary modes use `value`.
CUIMG_API void threshold(ConstImageView src, ImageView dst, double level, double value, ThresholdMode mode,
                         StreamRef stream = {});
CUIMG_API void threshold(ConstImageView src, ImageView dst, double level, double value, ThresholdMode mode,
                         const WriteOptions& options, StreamRef stream = {});

/// 255 where every channel has `lower <= x <= upper`, and 0 elsewhere. `dst` is one-channel u8.
///
/// If `lower[0] > upper[0]`, channel 0 passes outside that gap, so hues 170 to 10 select red:
/// `x >= 170 || x <= 10`. In any other channel such a range is empty.
CUIMG_API void in_range(ConstImageView src, ImageView dst, const Scalar& lower, const Scalar& upper,
                        StreamRef stream = {});
CUIMG_API void in_range(ConstImageView src, ImageView dst, const Scalar& lower, const Scalar& upper,
                        const Options<Mask>& options, StreamRef stream = {});

}  // namespace cuimg
