/// @file
/// Numbers from an image: of any format, unless a function says otherwise.
///
/// Each function has two forms. The one that returns the result allocates, and waits for the stream. The one
/// that takes a Pending is a single launch, like any operation; a histogram of u16 is two.
///
/// Integer results are exact. Floats are added in double, in an order that depends only on the image's size,
/// so they are the same on every run, on any GPU and on the CPU. Sums, means and histograms of 16- and 32-bit
/// integers take up to 2^32 pixels.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/options.hpp>
#include <cuimg/pending.hpp>
#include <cuimg/per_channel.hpp>

#include <cstdint>
#include <vector>

namespace cuimg {

/// The options of a measurement. With a Mask, only the pixels where that is not 0 count.
using MeasureOptions = Options<Mask>;

struct Sum {
    Scalar values;
    /// For an integer image, the sums as integers, which stay exact past 2^53.
    PerChannel<std::int64_t> integers;
    std::int64_t pixels = 0;
};

/// Both are NaN if there are no pixels.
struct MeanDeviation {
    Scalar mean;
    Scalar deviation;  ///< Of the population: the squares are divided by `pixels`.
    std::int64_t pixels = 0;
};

/// Without a sample, `min` is infinity and `max` is minus infinity.
struct MinMax {
    Scalar min;
    Scalar max;
};

/// Without a sample, `min` is infinity, `max` is minus infinity, and both places are (-1, -1).
struct MinMaxPlaces {
    double min = 0;
    double max = 0;
    PixelPlace min_place{-1, -1};
    PixelPlace max_place{-1, -1};
};

/// For each channel, a count for each value: 256 of them for u8, and 65536 for u16.
using Histogram = std::vector<std::vector<std::int64_t>>;

/// The sum of each channel.
CUIMG_API Sum sum(ConstImageView src, StreamRef stream = {});
CUIMG_API Sum sum(ConstImageView src, const MeasureOptions& options, StreamRef stream = {});
CUIMG_API void sum(ConstImageView src, Pending<Sum>& result, StreamRef stream = {});
CUIMG_API void sum(ConstImageView src, Pending<Sum>& result, const MeasureOptions& options,
                   StreamRef stream = {});

/// The mean and the standard deviation of each channel.
CUIMG_API MeanDeviation mean_and_deviation(ConstImageView src, StreamRef stream = {});
CUIMG_API MeanDeviation mean_and_deviation(ConstImageView src, const MeasureOptions& options,
                                           StreamRef stream = {});
CUIMG_API void mean_and_deviation(ConstImageView src, Pending<MeanDeviation>& result, StreamRef stream = {});
CUIMG_API void mean_and_deviation(ConstImageView src, Pending<MeanDeviation>& result,
                                  const MeasureOptions& options, StreamRef stream = {});

/// The least and the greatest sample of each channel. A NaN is neither.
CUIMG_API MinMax min_max(ConstImageView src, StreamRef stream = {});
CUIMG_API MinMax min_max(ConstImageView src, const MeasureOptions& options, StreamRef stream = {});
CUIMG_API void min_max(ConstImageView src, Pending<MinMax>& result, StreamRef stream = {});
CUIMG_API void min_max(ConstImageView src, Pending<MinMax>& result, const MeasureOptions& options,
                       StreamRef stream = {});

/// The same for an image of one channel, with the first pixel in raster order that has each extreme.
CUIMG_API MinMaxPlaces min_max_places(ConstImageView src, StreamRef stream = {});
CUIMG_API MinMaxPlaces min_max_places(ConstImageView src, const MeasureOptions& options,
                                      StreamRef stream = {});
CUIMG_API void min_max_places(ConstImageView src, Pending<MinMaxPlaces>& result, StreamRef stream = {});
CUIMG_API void min_max_places(ConstImageView src, Pending<MinMaxPlaces>& result,
                              const MeasureOptions& options, StreamRef stream = {});

/// The pixels that have a channel other than 0. A NaN is other than 0.
CUIMG_API std::int64_t count_nonzero(ConstImageView src, StreamRef stream = {});
CUIMG_API std::int64_t count_nonzero(ConstImageView src, const MeasureOptions& options,
                                     StreamRef stream = {});
CUIMG_API void count_nonzero(ConstImageView src, Pending<std::int64_t>& result, StreamRef stream = {});
CUIMG_API void count_nonzero(ConstImageView src, Pending<std::int64_t>& result, const MeasureOptions& options,
                             StreamRef stream = {});

/// The smallest rectangle around those pixels, or if there are none, an empty one at (0, 0).
CUIMG_API Rect bounding_box(ConstImageView src, StreamRef stream = {});
CUIMG_API Rect bounding_box(ConstImageView src, const MeasureOptions& options, StreamRef stream = {});
CUIMG_API void bounding_box(ConstImageView src, Pending<Rect>& result, StreamRef stream = {});
CUIMG_API void bounding_box(ConstImageView src, Pending<Rect>& result, const MeasureOptions& options,
                            StreamRef stream = {});

/// How often each value occurs in each channel of a u8 or u16 image. A Pending allocates 4 MB more when it
/// first gets u16.
CUIMG_API Histogram histogram(ConstImageView src, StreamRef stream = {});
CUIMG_API Histogram histogram(ConstImageView src, const MeasureOptions& options, StreamRef stream = {});
CUIMG_API void histogram(ConstImageView src, Pending<Histogram>& result, StreamRef stream = {});
CUIMG_API void histogram(ConstImageView src, Pending<Histogram>& result, const MeasureOptions& options,
                         StreamRef stream = {});

/// Otsu's level for a u8c1 or u16c1 image: the least for which the pixels above it and the others have the
/// greatest variance between them. It is 0 if all are alike.
CUIMG_API int otsu_threshold(ConstImageView src, StreamRef stream = {});
CUIMG_API int otsu_threshold(ConstImageView src, const MeasureOptions& options, StreamRef stream = {});
CUIMG_API void otsu_threshold(ConstImageView src, Pending<int>& result, StreamRef stream = {});
CUIMG_API void otsu_threshold(ConstImageView src, Pending<int>& result, const MeasureOptions& options,
                              StreamRef stream = {});

}  // namespace cuimg
