// The reducers for extremes, nonzero pixels and histograms.
#pragma once

#include "kernels/core/bits.hpp"
#include "kernels/functors/parts/otsu.hpp"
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
};

using ExtremesReducers = JoinEach<AnyChannels<Extremes>::Of, SampleTypes>;
using NonzeroReducers = JoinEach<AnyChannels<Nonzero>::Of, SampleTypes>;
using GrayHistograms = TypeList<Counts<1>>;
using OtsuReducers = TypeList<OtsuLevel>;
using Histograms = TypeList<Counts<1>, Counts<2>, Counts<3>, Counts<4>>;

CUIMG_COMPILE_AHEAD(ReductionEngine, ExtremesReducers);
CUIMG_COMPILE_AHEAD(ReductionEngine, NonzeroReducers);
CUIMG_COMPILE_AHEAD(ReductionEngine, Histograms);
CUIMG_COMPILE_AHEAD(ReductionEngine, GrayHistograms);
CUIMG_COMPILE_AHEAD(ReductionEngine, OtsuReducers);

}  // namespace cuimg::kernels
