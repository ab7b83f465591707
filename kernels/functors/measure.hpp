// The reducers for extremes and nonzero pixels.
#pragma once

#include "kernels/core/bits.hpp"
#include "kernels/functors/parts/reducer.hpp"

namespace cuimg::kernels {

template <class T, int Channels>
struct Extremes {
    using Element = Pixel<As<Number<T>, T>, Channels>;
    static constexpr bool needs_rows = is_float<T>;  // The order decides between -0 and +0.
    static constexpr u64 most_pixels = any_number_of_pixels;

    struct State {
        Number<T> least[Channels];
        Number<T> greatest[Channels];
    };

    CUIMG_FN static State start() {
        State state;
        for (int c = 0; c < Channels; ++c) {
            if constexpr (is_float<T>) {
                state.least[c] = bit_cast<float>(0x7F800000U);
                state.greatest[c] = -state.least[c];
            } else {
                state.least[c] = highest<T>;
                state.greatest[c] = lowest<T>;
            }
        }
        return state;
    }
    template <class Stretch>
    CUIMG_FN static void add(State& state, const Stretch& stretch, int /*x*/, int /*y*/) {
        stretch([&](const Element& pixel, int /*i*/) {
            for (int c = 0; c < Channels; ++c) {
                state.least[c] = lesser(state.least[c], pixel[c].value);
                state.greatest[c] = greater(state.greatest[c], pixel[c].value);
            }
        });
    }
    CUIMG_FN static void merge(State& state, const State& other) {
        for (int c = 0; c < Channels; ++c) {
            state.least[c] = lesser(state.least[c], other.least[c]);
            state.greatest[c] = greater(state.greatest[c], other.greatest[c]);
        }
    }

    // The least and the greatest. Without a sample they are infinity and minus infinity.
    CUIMG_FN static MeasuredRecords finish(const State& state) {
        const double infinity = bit_cast<float>(0x7F800000U);
        MeasuredRecords records = records_of_size(Channels);
        for (int c = 0; c < Channels; ++c) {
            const bool any = state.least[c] <= state.greatest[c];
            records[0].values[c] = any ? static_cast<double>(state.least[c]) : infinity;
            records[1].values[c] = any ? static_cast<double>(state.greatest[c]) : -infinity;
        }
        return records;
    }
};

// One channel's extremes, each with its first pixel in raster order.
template <class T>
struct ExtremePlaces {
    using Element = Pixel<As<Number<T>, T>, 1>;
    static constexpr bool needs_rows = true;
    static constexpr u64 most_pixels = any_number_of_pixels;

    struct Found {
        Number<T> value;
        int x;
        int y;  // It is -1 if there is no such pixel.

        CUIMG_FN bool comes_before(const Found& other) const {
            return y < other.y || (y == other.y && x < other.x);
        }
    };
    struct State {
        Found least;
        Found greatest;
    };

    CUIMG_FN static State start() { return {{0, -1, -1}, {0, -1, -1}}; }
    template <class Stretch>
    CUIMG_FN static void add(State& state, const Stretch& stretch, int x, int y) {
        State own = start();
        stretch([&](const Element& pixel, int i) {
            const Found here{pixel[0].value, x + i, y};
            if (is_nan(here.value)) return;
            if (own.least.y < 0 || here.value < own.least.value) own.least = here;
            if (own.greatest.y < 0 || here.value > own.greatest.value) own.greatest = here;
        });
        merge(state, own);
    }
    CUIMG_FN static void merge(State& state, const State& other) {
        const auto keep = [](Found& kept, const Found& rival, bool is_further) {
            if (rival.y >= 0 &&
                (kept.y < 0 || is_further || (rival.value == kept.value && rival.comes_before(kept))))
                kept = rival;
        };
        keep(state.least, other.least, other.least.value < state.least.value);
        keep(state.greatest, other.greatest, other.greatest.value > state.greatest.value);
    }
};

struct NonzeroState {
    s64 pixels;
    int left;  // All four bounds are inclusive.
    int top;
    int right;
    int bottom;
};

template <class T, int Channels>
struct Nonzero {
    using Element = Pixel<As<Number<T>, T>, Channels>;
    using State = NonzeroState;
    static constexpr bool needs_rows = true;
    static constexpr u64 most_pixels = any_number_of_pixels;

    CUIMG_FN static State start() { return {0, highest<s32>, highest<s32>, -1, -1}; }
    template <class Stretch>
    CUIMG_FN static void add(State& state, const Stretch& stretch, int x, int y) {
        static_assert(reduction_lane_pixels<Element> <= searchable_bits);
        u64 found = 0;
        stretch([&](const Element& pixel, int i) {
            bool any = false;
            for (int c = 0; c < Channels; ++c) any |= pixel[c].value != 0;
            if (any) found |= 1ULL << i;
        });
        if (found != 0)
            merge(state, {count_bits(found), x + lowest_bit(found), y, x + highest_bit(found), y});
    }
    CUIMG_FN static void merge(State& state, const State& other) {
        state = {state.pixels + other.pixels, lesser(state.left, other.left), lesser(state.top, other.top),
                 greater(state.right, other.right), greater(state.bottom, other.bottom)};
    }

    // Both are the count.
    CUIMG_FN static MeasuredRecords finish(const State& state) {
        const ScalarRecord count = ScalarRecord::of(static_cast<double>(state.pixels));
        return {count, count};
    }
};

using ExtremesReducers = JoinEach<AnyChannels<Extremes>::Of, SampleTypes>;
using NonzeroReducers = JoinEach<AnyChannels<Nonzero>::Of, SampleTypes>;
using PlacesReducers = ForEach<ExtremePlaces, SampleTypes>;

CUIMG_COMPILE_AHEAD(ReductionEngine, ExtremesReducers);
CUIMG_COMPILE_AHEAD(ReductionEngine, NonzeroReducers);
CUIMG_COMPILE_AHEAD(ReductionEngine, PlacesReducers);

}  // namespace cuimg::kernels
