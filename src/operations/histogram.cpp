// Histograms, and what is read off them, as direct calls.
#include <cuimg/measure.hpp>

#include <iterator>

#include "kernels/functors/histogram.hpp"
#include "src/operations/bins.hpp"
#include "src/operations/pending.hpp"

namespace cuimg {
namespace {

using detail::HistogramRequest;

kernels::BinningSources sources_of(const kernels::Binning& binning, const HistogramRequest& request) {
    return {binning,
            {nullptr, 0, kernels::ScalarRecord::of(request.low)},
            {nullptr, 0, kernels::ScalarRecord::of(request.high)}};
}

// For reading a finished histogram.
template <class Reducer>
kernels::Binning binning_of(const HistogramRequest& request) {
    constexpr bool is_of_floats = std::is_same_v<typename kernels::Storage<typename Reducer::Element>::Sample,
                                                 kernels::As<float, float>>;
    return sources_of({request.bins, is_of_floats, false, 0, 0, 0}, request).read();
}

struct ReadHistogram {
    template <class Reducer, class State>
    static Histogram read(const State& state, const HistogramRequest& request) {
        const int bins = binning_of<Reducer>(request).count;
        Histogram histogram;
        for (const auto& counts : state.counts)
            histogram.emplace_back(std::begin(counts), std::begin(counts) + bins);
        return histogram;
    }
};

struct ReadPercentiles {
    template <class Reducer, class State>
    static Percentiles read(const State& state, const HistogramRequest& request) {
        Percentiles percentiles;
        for (const double percent : request.percents) {
            Scalar& percentile = percentiles.emplace_back();
            for (const auto& counts : state.counts)
                percentile.push_back(kernels::percentile_of(counts, binning_of<Reducer>(request), percent));
        }
        return percentiles;
    }
};

template <class Level>
struct ReadOtsu {
    template <class Reducer, class State>
    static Level read(const State& state, const HistogramRequest& request) {
        const kernels::Binning bins = binning_of<Reducer>(request);
        return static_cast<Level>(bins.top(kernels::otsu_bin(state.counts[0], bins.count)));
    }
};

template <class Reader, class Reducers, class Result>
void start_counting(const char* name, ConstImageView src, const HistogramOptions& options, Outliers outliers,
                    const std::vector<double>& percents, Pending<Result>& result, StreamRef stream) {
    reducer_for(name, kernel_table<ReductionKernel>(Reducers{}), src);
    const std::optional<Bins>& given = options.bins;
    const kernels::Binning binning =
        checked_binning(name, src.format(), given ? std::optional(given->count) : std::nullopt, outliers);
    const Bins bins = given.value_or(Bins{0, 0, binning.count});
    check_bin_range(name, bins.low, bins.high);
    for (const double percent : percents) check_percent(name, percent);
    const HistogramRequest request{bins.low, bins.high, bins.count, percents};
    detail::Measuring::start<Reader>(
        Reducers{}, {name, src, options.mask, stream, sources_of(binning, request)}, result, request);
}

}  // namespace

Histogram histogram(ConstImageView src, StreamRef stream) {
    return histogram(src, HistogramOptions(), stream);
}

Histogram histogram(ConstImageView src, const HistogramOptions& options, StreamRef stream) {
    Pending<Histogram> result(src.memory());
    histogram(src, result, options, stream);
    return result.get();
}

void histogram(ConstImageView src, Pending<Histogram>& result, StreamRef stream) {
    histogram(src, result, HistogramOptions(), stream);
}

void histogram(ConstImageView src, Pending<Histogram>& result, const HistogramOptions& options,
               StreamRef stream) {
    start_counting<ReadHistogram, kernels::Histograms>("histogram", src, options, Outliers::dropped, {},
                                                       result, stream);
}

Percentiles percentiles(ConstImageView src, const std::vector<double>& percents, StreamRef stream) {
    return percentiles(src, percents, HistogramOptions(), stream);
}

Percentiles percentiles(ConstImageView src, const std::vector<double>& percents,
                        const HistogramOptions& options, StreamRef stream) {
    Pending<Percentiles> result(src.memory());
    percentiles(src, result, percents, options, stream);
    return result.get();
}

void percentiles(ConstImageView src, Pending<Percentiles>& result, const std::vector<double>& percents,
                 StreamRef stream) {
    percentiles(src, result, percents, HistogramOptions(), stream);
}

void percentiles(ConstImageView src, Pending<Percentiles>& result, const std::vector<double>& percents,
                 const HistogramOptions& options, StreamRef stream) {
    start_counting<ReadPercentiles, kernels::Histograms>("percentiles", src, options, Outliers::kept,
                                                         percents, result, stream);
}

double otsu_level(ConstImageView src, StreamRef stream) {
    return otsu_level(src, HistogramOptions(), stream);
}

double otsu_level(ConstImageView src, const HistogramOptions& options, StreamRef stream) {
    Pending<double> result(src.memory());
    otsu_level(src, result, options, stream);
    return result.get();
}

void otsu_level(ConstImageView src, Pending<double>& result, StreamRef stream) {
    otsu_level(src, result, HistogramOptions(), stream);
}

void otsu_level(ConstImageView src, Pending<double>& result, const HistogramOptions& options,
                StreamRef stream) {
    start_counting<ReadOtsu<double>, kernels::GrayHistograms>("otsu_level", src, options, Outliers::kept, {},
                                                              result, stream);
}

int otsu_threshold(ConstImageView src, StreamRef stream) {
    return otsu_threshold(src, MeasureOptions(), stream);
}

int otsu_threshold(ConstImageView src, const MeasureOptions& options, StreamRef stream) {
    Pending<int> result(src.memory());
    otsu_threshold(src, result, options, stream);
    return result.get();
}

void otsu_threshold(ConstImageView src, Pending<int>& result, StreamRef stream) {
    otsu_threshold(src, result, MeasureOptions(), stream);
}

void otsu_threshold(ConstImageView src, Pending<int>& result, const MeasureOptions& options,
                    StreamRef stream) {
    start_counting<ReadOtsu<int>, kernels::IntegerGrayHistograms>("otsu_threshold", src, options,
                                                                  Outliers::kept, {}, result, stream);
}

}  // namespace cuimg
