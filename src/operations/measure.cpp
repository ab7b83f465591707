#include <cuimg/measure.hpp>

#include <limits>

#include "kernels/functors/measure.hpp"
#include "kernels/functors/sums.hpp"
#include "src/operations/pending.hpp"

namespace cuimg {
namespace {

using detail::HistogramRequest;

// Each reader turns a reducer's final state into the public result.

struct ReadSum {
    template <class Reducer, class State>
    static Sum read(const State& state, const HistogramRequest& /*request*/) {
        Sum sum{{}, {}, state.pixels};
        for (const auto total : state.sums) {
            sum.values.push_back(static_cast<double>(total));
            if constexpr (std::is_integral_v<decltype(total)>) sum.integers.push_back(total);
        }
        return sum;
    }
};

struct ReadMeanDeviation {
    template <class Reducer, class State>
    static MeanDeviation read(const State& state, const HistogramRequest& /*request*/) {
        const kernels::MeasuredRecords records = Reducer::finish(state);
        return {kernels::bit_cast<Scalar>(records[0]), kernels::bit_cast<Scalar>(records[1]),
                state.totals.pixels};
    }
};

struct ReadMinMax {
    template <class Reducer, class State>
    static MinMax read(const State& state, const HistogramRequest& /*request*/) {
        const kernels::MeasuredRecords records = Reducer::finish(state);
        return {kernels::bit_cast<Scalar>(records[0]), kernels::bit_cast<Scalar>(records[1])};
    }
};

struct ReadPlaces {
    template <class Reducer, class State>
    static MinMaxPlaces read(const State& state, const HistogramRequest& /*request*/) {
        constexpr double infinity = std::numeric_limits<double>::infinity();
        const auto& [least, greatest] = state;
        if (least.y < 0) return {infinity, -infinity};
        return {static_cast<double>(least.value),
                static_cast<double>(greatest.value),
                {least.x, least.y},
                {greatest.x, greatest.y}};
    }
};

struct ReadCount {
    template <class Reducer>
    static std::int64_t read(const kernels::NonzeroState& state, const HistogramRequest& /*request*/) {
        return state.pixels;
    }
};

struct ReadBox {
    template <class Reducer>
    static Rect read(const kernels::NonzeroState& state, const HistogramRequest& /*request*/) {
        if (state.pixels == 0) return {};
        return {state.left, state.top, state.right - state.left + 1, state.bottom - state.top + 1};
    }
};

template <class Result>
Result awaited(void (*start)(ConstImageView, Pending<Result>&, const MeasureOptions&, StreamRef),
               ConstImageView src, const MeasureOptions& options, StreamRef stream) {
    Pending<Result> result(src.memory());
    start(src, result, options, stream);
    return result.get();
}

}  // namespace

Sum sum(ConstImageView src, StreamRef stream) {
    return sum(src, MeasureOptions(), stream);
}

Sum sum(ConstImageView src, const MeasureOptions& options, StreamRef stream) {
    return awaited<Sum>(sum, src, options, stream);
}

void sum(ConstImageView src, Pending<Sum>& result, StreamRef stream) {
    sum(src, result, MeasureOptions(), stream);
}

void sum(ConstImageView src, Pending<Sum>& result, const MeasureOptions& options, StreamRef stream) {
    detail::Measuring::start<ReadSum>(kernels::SumsReducers{}, {"sum", src, options.mask, stream}, result);
}

MeanDeviation mean_and_deviation(ConstImageView src, StreamRef stream) {
    return mean_and_deviation(src, MeasureOptions(), stream);
}

MeanDeviation mean_and_deviation(ConstImageView src, const MeasureOptions& options, StreamRef stream) {
    return awaited<MeanDeviation>(mean_and_deviation, src, options, stream);
}

void mean_and_deviation(ConstImageView src, Pending<MeanDeviation>& result, StreamRef stream) {
    mean_and_deviation(src, result, MeasureOptions(), stream);
}

void mean_and_deviation(ConstImageView src, Pending<MeanDeviation>& result, const MeasureOptions& options,
                        StreamRef stream) {
    detail::Measuring::start<ReadMeanDeviation>(kernels::MomentsReducers{},
                                                {"mean_and_deviation", src, options.mask, stream}, result);
}

MinMax min_max(ConstImageView src, StreamRef stream) {
    return min_max(src, MeasureOptions(), stream);
}

MinMax min_max(ConstImageView src, const MeasureOptions& options, StreamRef stream) {
    return awaited<MinMax>(min_max, src, options, stream);
}

void min_max(ConstImageView src, Pending<MinMax>& result, StreamRef stream) {
    min_max(src, result, MeasureOptions(), stream);
}

void min_max(ConstImageView src, Pending<MinMax>& result, const MeasureOptions& options, StreamRef stream) {
    detail::Measuring::start<ReadMinMax>(kernels::ExtremesReducers{}, {"min_max", src, options.mask, stream},
                                         result);
}

MinMaxPlaces min_max_places(ConstImageView src, StreamRef stream) {
    return min_max_places(src, MeasureOptions(), stream);
}

MinMaxPlaces min_max_places(ConstImageView src, const MeasureOptions& options, StreamRef stream) {
    return awaited<MinMaxPlaces>(min_max_places, src, options, stream);
}

void min_max_places(ConstImageView src, Pending<MinMaxPlaces>& result, StreamRef stream) {
    min_max_places(src, result, MeasureOptions(), stream);
}

void min_max_places(ConstImageView src, Pending<MinMaxPlaces>& result, const MeasureOptions& options,
                    StreamRef stream) {
    detail::Measuring::start<ReadPlaces>(kernels::PlacesReducers{},
                                         {"min_max_places", src, options.mask, stream}, result);
}

std::int64_t count_nonzero(ConstImageView src, StreamRef stream) {
    return count_nonzero(src, MeasureOptions(), stream);
}

std::int64_t count_nonzero(ConstImageView src, const MeasureOptions& options, StreamRef stream) {
    return awaited<std::int64_t>(count_nonzero, src, options, stream);
}

void count_nonzero(ConstImageView src, Pending<std::int64_t>& result, StreamRef stream) {
    count_nonzero(src, result, MeasureOptions(), stream);
}

void count_nonzero(ConstImageView src, Pending<std::int64_t>& result, const MeasureOptions& options,
                   StreamRef stream) {
    detail::Measuring::start<ReadCount>(kernels::NonzeroReducers{},
                                        {"count_nonzero", src, options.mask, stream}, result);
}

Rect bounding_box(ConstImageView src, StreamRef stream) {
    return bounding_box(src, MeasureOptions(), stream);
}

Rect bounding_box(ConstImageView src, const MeasureOptions& options, StreamRef stream) {
    return awaited<Rect>(bounding_box, src, options, stream);
}

void bounding_box(ConstImageView src, Pending<Rect>& result, StreamRef stream) {
    bounding_box(src, result, MeasureOptions(), stream);
}

void bounding_box(ConstImageView src, Pending<Rect>& result, const MeasureOptions& options,
                  StreamRef stream) {
    detail::Measuring::start<ReadBox>(kernels::NonzeroReducers{}, {"bounding_box", src, options.mask, stream},
                                      result);
}

}  // namespace cuimg
