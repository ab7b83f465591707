// The part of a reduction on the CPU that is compiled for each reducer. engine.cpp calls these functions in
// the order in which the GPU adds and merges, so that floats round alike.
#pragma once

#include <algorithm>
#include <cstring>
#include <new>

#include "kernels/engines/reduction/layout.hpp"

namespace cuimg::cpu {

// Calls `visit(pixel, i)` for the selected pixels among `count` of a run's, from `first` on. `i` counts from
// `first`.
template <class Element, class Visit>
void for_each_pixel(const kernels::ReductionArguments& arguments, const kernels::Run& run, int first,
                    int count, Visit visit) {
    using Sample = typename kernels::Storage<Element>::Sample;
    constexpr int channels = kernels::Storage<Element>::samples;
    const auto* samples = reinterpret_cast<const kernels::Stored<Sample>*>(arguments.input.row(run.y)) +
                          run.first_element * channels;
    const kernels::u8* mask =
        arguments.mask.data == nullptr ? nullptr : arguments.mask.row(run.y) + run.first_element;
    const int end = std::min(first + count, run.elements);
    for (int i = first; i < end; ++i) {
        if (mask != nullptr && mask[i] == 0) continue;
        Element pixel;
        for (int c = 0; c < channels; ++c)
            pixel[c] = kernels::Conversion<Sample>::load(samples[i * channels + c]);
        visit(pixel, i - first);
    }
}

// A reducer's functions, with its State as bytes.
struct ReductionLoops {
    std::size_t state_bytes;
    // Whether any order gives the same result. Then add_run() takes one state, and not one for each lane.
    bool is_order_free;
    void (*start)(void* state);
    void (*add_run)(void* states, const kernels::ReductionArguments& arguments, const kernels::Run& run);
    void (*merge)(void* state, const void* other);
    kernels::MeasuredRecords (*finish)(const void* state) = nullptr;  // If the reducer gives records.
};

template <class Reducer>
constexpr ReductionLoops reduction_loops(Reducer /*reducer*/) {
    using State = typename Reducer::State;
    using Element = typename Reducer::Element;
    const auto add_run = [](void* states, const kernels::ReductionArguments& arguments,
                            const kernels::Run& run) {
        constexpr int count = kernels::reduction_lane_pixels<Element>;
        for (int first = 0; first < run.elements; first += count) {
            const auto pixels = [&](auto visit) {
                for_each_pixel<Element>(arguments, run, first, count, visit);
            };
            Reducer::add(static_cast<State*>(states)[first / count], pixels,
                         static_cast<int>(run.first_element + first), static_cast<int>(run.y));
        }
    };
    ReductionLoops loops{sizeof(State), false, [](void* state) { new (state) State(Reducer::start()); },
                         add_run,
                         [](void* state, const void* other) {
                             Reducer::merge(*static_cast<State*>(state), *static_cast<const State*>(other));
                         }};
    if constexpr (kernels::gives_records<Reducer>)
        loops.finish = [](const void* state) { return Reducer::finish(*static_cast<const State*>(state)); };
    return loops;
}

template <int Channels, class T>
constexpr ReductionLoops reduction_loops(kernels::Counts<Channels, T> /*reducer*/) {
    using State = typename kernels::Counts<Channels, T>::State;
    using Element = typename kernels::Counts<Channels, T>::Element;
    const auto add_run = [](void* state, const kernels::ReductionArguments& arguments,
                            const kernels::Run& run) {
        const kernels::Binning bins = arguments.bins.read();
        for_each_pixel<Element>(arguments, run, 0, run.elements, [&](const Element& pixel, int /*i*/) {
            for (int c = 0; c < Channels; ++c) {
                const int bin = bins.bin_of(pixel[c].value);
                if (bin != kernels::Binning::no_bin) ++static_cast<State*>(state)->counts[c][bin];
            }
        });
    };
    const auto merge = [](void* state, const void* other) {
        for (int c = 0; c < Channels; ++c) {
            for (int bin = 0; bin < kernels::Counts<Channels, T>::bins; ++bin) {
                static_cast<State*>(state)->counts[c][bin] +=
                    static_cast<const State*>(other)->counts[c][bin];
            }
        }
    };
    return {sizeof(State), true, [](void* state) { std::memset(state, 0, sizeof(State)); }, add_run, merge};
}

}  // namespace cuimg::cpu
