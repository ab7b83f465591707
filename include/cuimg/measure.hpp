/// @file
/// Numbers from an image: of any format, unless a function says otherwise.
///
/// Each function has two forms. The one that returns the result allocates, and waits for the stream. The one
/// that takes a Pending is a single launch, like any operation; a histogram of u16 or f32 is two.
///
/// Integer results are exact. Floats are added in double, in an order that depends only on the image's size,
/// so they are the same on every run, on any GPU and on the CPU. Sums and means of 16- and 32-bit integers,
/// and histograms of u16 and f32, take up to 2^32 pixels.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/options.hpp>
#include <cuimg/pending.hpp>
#include <cuimg/per_channel.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace cuimg {

/// The options of a measurement. With a Mask, only the pixels where that is not 0 count.
using MeasureOptions = Options<Mask>;

/// The most Bins.
inline constexpr int max_bins = 65536;

/// The bins of a histogram of f32: `count` equal ones from `low` to `high`. Each includes its lower end, and
/// the last its upper end too. A sample's bin is worked out in float. A NaN is in none.
struct Bins {
    double low = 0;
    double high = 1;
    int count = max_bins;
};

template <>
struct Setting<Bins> {
    std::optional<Bins> bins;  ///< f32 needs them. Integers have a bin for each value, and refuse them.

    Setting() = default;
    Setting(const Bins& option) : bins(option) {}
};

/// The options of the measurements that count a histogram.
using HistogramOptions = Options<Mask, Bins>;

struct Sum {
    Scalar values;
    /// For an integer image, the sums as integers, which stay exact past 2^53.
    PerChannel<std::int64_t> integers;
    std::int64_t pixels = 0;
};

/// Both are NaN if there are no pixels.
struct MeanDeviation {
    Scalar mean;
    Scalar deviation;  ///< The population's: the squares are divided by `pixels`.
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

/// For each channel, a count for each bin: 256 of them for u8, 65536 for u16, and the Bins' count for f32.
using Histogram = std::vector<std::vector<std::int64_t>>;

/// For each percent, the percentile of each channel.
using Percentiles = std::vector<Scalar>;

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

/// How many samples each bin has, in each channel of a u8, u16 or f32 image. A float outside the Bins is not
/// counted. A Pending allocates 4 MB more when it first gets u16 or f32.
CUIMG_API Histogram histogram(ConstImageView src, StreamRef stream = {});
CUIMG_API Histogram histogram(ConstImageView src, const HistogramOptions& options, StreamRef stream = {});
CUIMG_API void histogram(ConstImageView src, Pending<Histogram>& result, StreamRef stream = {});
CUIMG_API void histogram(ConstImageView src, Pending<Histogram>& result, const HistogramOptions& options,
                         StreamRef stream = {});

/// For each percent from 0 to 100, the least sample that so many percent of its channel's samples do not
/// exceed, as NumPy's `inverted_cdf` gives. So 50 is the lower median. Without any sample it is NaN.
///
/// It takes u8, u16 and f32. For f32 it is the centre of that sample's bin, and a sample outside the Bins
/// counts in the nearest.
CUIMG_API Percentiles percentiles(ConstImageView src, const std::vector<double>& percents,
                                  StreamRef stream = {});
CUIMG_API Percentiles percentiles(ConstImageView src, const std::vector<double>& percents,
                                  const HistogramOptions& options, StreamRef stream = {});
CUIMG_API void percentiles(ConstImageView src, Pending<Percentiles>& result,
                           const std::vector<double>& percents, StreamRef stream = {});
CUIMG_API void percentiles(ConstImageView src, Pending<Percentiles>& result,
                           const std::vector<double>& percents, const HistogramOptions& options,
                           StreamRef stream = {});

/// Otsu's level for a u8c1, u16c1 or f32c1 image: the least for which the pixels above it and the others have
/// the greatest variance between them. For f32 it is the greatest float in a bin, and a sample outside the
/// Bins counts in the nearest. If all are in one bin, it is that of the first bin.
CUIMG_API double otsu_level(ConstImageView src, StreamRef stream = {});
CUIMG_API double otsu_level(ConstImageView src, const HistogramOptions& options, StreamRef stream = {});
CUIMG_API void otsu_level(ConstImageView src, Pending<double>& result, StreamRef stream = {});
CUIMG_API void otsu_level(ConstImageView src, Pending<double>& result, const HistogramOptions& options,
                          StreamRef stream = {});

/// otsu_level() of a u8c1 or u16c1 image, as the whole number that it is.
CUIMG_API int otsu_threshold(ConstImageView src, StreamRef stream = {});
CUIMG_API int otsu_threshold(ConstImageView src, const MeasureOptions& options, StreamRef stream = {});
CUIMG_API void otsu_threshold(ConstImageView src, Pending<int>& result, StreamRef stream = {});
CUIMG_API void otsu_threshold(ConstImageView src, Pending<int>& result, const MeasureOptions& options,
                              StreamRef stream = {});

}  // namespace cuimg
