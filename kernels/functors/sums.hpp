// The reducers for sums, means and deviations.
#pragma once

#include "kernels/functors/parts/reducer.hpp"

namespace cuimg::kernels {

// The sums of the samples' distances from a pivot, and of their squares. Measured from 0 instead, a small
// variance of large samples would be lost in rounding.
struct Spread {
    double pivot;
    double sum;
    double squares;

    CUIMG_FN void add(double x, bool is_first) {
        if (is_first) pivot = x;
        sum += x - pivot;
        squares = multiply_add(x - pivot, x - pivot, squares);
    }
    CUIMG_FN void merge(const Spread& other, s64 count, s64 other_count) {
        if (other_count == 0) return;
        if (count == 0) pivot = other.pivot;
        const double shift = other.pivot - pivot;
        const double moved = other.sum + shift * static_cast<double>(other_count);
        squares += other.squares + shift * (other.sum + moved);
        sum += moved;
    }
    template <class Total>
    CUIMG_FN Spread near_mean(s64 /*count*/, Total /*total*/) const {
        return *this;
    }
};

// Up to 16 bits the squares are exact, and the pivot can be chosen afterwards.
struct ExactSpread {
    u64 squares;

    CUIMG_FN void add(int x, bool /*is_first*/) { squares += static_cast<u64>(s64{x} * x); }
    CUIMG_FN void merge(const ExactSpread& other, s64 /*count*/, s64 /*other_count*/) {
        squares += other.squares;
    }
    CUIMG_FN Spread near_mean(s64 count, s64 total) const {
        const s64 pivot =
            count == 0
                ? 0
                : static_cast<s64>(round_down(static_cast<double>(total) / static_cast<double>(count) + 0.5));
        const s64 sum = total - pivot * count;
        return {static_cast<double>(pivot), static_cast<double>(sum),
                static_cast<double>(squares - static_cast<u64>(pivot) * static_cast<u64>(total + sum))};
    }
};

template <class Count, class Total, int Channels>
struct Totals {
    Count pixels;
    Total sums[Channels];

    template <class Element>
    CUIMG_FN void add(const Element& pixel) {
        for (int c = 0; c < Channels; ++c) sums[c] += pixel[c].value;
        ++pixels;
    }
    template <class Other>
    CUIMG_FN void merge(const Other& other) {
        for (int c = 0; c < Channels; ++c) sums[c] += other.sums[c];
        pixels += other.pixels;
    }
};

template <class T, int Channels>
struct Sums {
    using Element = Pixel<As<Number<T>, T>, Channels>;
    using State = Totals<s64, Conditional<is_float<T>, double, s64>, Channels>;
    using OfStretch = Totals<int, Conditional<is_float<T>, double, Wide<T>>, Channels>;
    static constexpr bool needs_rows = is_float<T>;
    static constexpr u64 most_pixels = is_float<T> || sizeof(T) == 1 ? any_number_of_pixels : 1ULL << 32;

    CUIMG_FN static State start() { return {}; }
    template <class Stretch>
    CUIMG_FN static void add(State& state, const Stretch& stretch, int /*x*/, int /*y*/) {
        OfStretch part{};
        stretch([&](const Element& pixel, int /*i*/) { part.add(pixel); });
        state.merge(part);
    }
    CUIMG_FN static void merge(State& state, const State& other) { state.merge(other); }

    // The sum and the mean.
    CUIMG_FN static MeasuredRecords finish(const State& state) {
        MeasuredRecords records = records_of_size(Channels);
        for (int c = 0; c < Channels; ++c) {
            records[0].values[c] = static_cast<double>(state.sums[c]);
            records[1].values[c] = records[0].values[c] / static_cast<double>(state.pixels);
        }
        return records;
    }
};

template <class T, int Channels>
struct Moments {
    using First = Sums<T, Channels>;
    using Element = typename First::Element;
    static constexpr bool is_exact = !is_float<T> && sizeof(T) <= 2;
    static constexpr bool needs_rows = !is_exact;
    static constexpr u64 most_pixels = First::most_pixels;

    struct State {
        typename First::State totals;
        Conditional<is_exact, ExactSpread, Spread> spreads[Channels];
    };

    CUIMG_FN static State start() { return {}; }
    template <class Stretch>
    CUIMG_FN static void add(State& state, const Stretch& stretch, int /*x*/, int /*y*/) {
        typename First::OfStretch part{};
        stretch([&](const Element& pixel, int /*i*/) {
            const bool is_first = state.totals.pixels == 0 && part.pixels == 0;
            for (int c = 0; c < Channels; ++c) state.spreads[c].add(pixel[c].value, is_first);
            part.add(pixel);
        });
        state.totals.merge(part);
    }
    CUIMG_FN static void merge(State& state, const State& other) {
        for (int c = 0; c < Channels; ++c)
            state.spreads[c].merge(other.spreads[c], state.totals.pixels, other.totals.pixels);
        state.totals.merge(other.totals);
    }

    // The mean and the deviation.
    CUIMG_FN static MeasuredRecords finish(const State& state) {
        MeasuredRecords records = records_of_size(Channels);
        records[0] = First::finish(state.totals)[1];
        const auto count = static_cast<double>(state.totals.pixels);
        for (int c = 0; c < Channels; ++c) {
            const Spread spread = state.spreads[c].near_mean(state.totals.pixels, state.totals.sums[c]);
            const double variance = (spread.squares - spread.sum * spread.sum / count) / count;
            records[1].values[c] = ::sqrt(variance < 0 ? 0 : variance);
        }
        return records;
    }
};

using SumsReducers = JoinEach<AnyChannels<Sums>::Of, SampleTypes>;
using MomentsReducers = JoinEach<AnyChannels<Moments>::Of, SampleTypes>;

CUIMG_COMPILE_AHEAD(ReductionEngine, SumsReducers);
CUIMG_COMPILE_AHEAD(ReductionEngine, MomentsReducers);

}  // namespace cuimg::kernels
