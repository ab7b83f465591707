// The CPU's reductions. They add and merge in the GPU's order, so that floats round alike.
#pragma once

#include <algorithm>
#include <array>
#include <mutex>
#include <new>

#include "kernels/layout/reduction_layout.hpp"
#include "src/cpu/threads.hpp"

namespace cuimg::cpu {

// Writes the reducer's state to `result`.
using ReductionLoop = void (*)(const kernels::ReductionArguments* arguments, void* result);

// Calls `visit(pixel, i)` for the selected pixels among some of a run's. It counts from the first of those.
template <class Element, class Visit>
void for_each_pixel(const kernels::ReductionArguments& arguments, const kernels::Run& run, int first,
                    int count, Visit visit) {
    using Sample = typename kernels::Storage<Element>::Sample;
    constexpr int channels = kernels::Storage<Element>::samples;
    const auto* samples = reinterpret_cast<const kernels::Stored<Sample>*>(arguments.input.row(run.y)) +
                          run.first_element * channels;
    const auto visit_pixel = [&](int i) {
        Element pixel;
        for (int c = 0; c < channels; ++c)
            pixel[c] = kernels::Conversion<Sample>::load(samples[i * channels + c]);
        visit(pixel, i - first);
    };
    const int end = std::min(first + count, run.elements);
    if (arguments.mask.data == nullptr) {
        for (int i = first; i < end; ++i) visit_pixel(i);
        return;
    }
    const kernels::u8* mask = arguments.mask.row(run.y) + run.first_element;
    for (int i = first; i < end; ++i) {
        if (mask[i] != 0) visit_pixel(i);
    }
}

template <class Reducer>
class BlockStates {
    using State = typename Reducer::State;

public:
    BlockStates() { threads_.fill(Reducer::start()); }

    State& operator[](std::size_t thread) { return threads_[thread]; }

    State merged() {
        for (int first = 0; first < kernels::reduction_threads; first += kernels::warp_size)
            fold(first, 1, kernels::warp_size);
        fold(0, kernels::warp_size, kernels::ReductionTuning::warps_per_block);
        return threads_[0];
    }

private:
    void fold(int first, int step, int count) {
        for (int half = count / 2; half > 0; half /= 2) {
            for (int i = 0; i < half; ++i)
                Reducer::merge(threads_[first + i * step], threads_[first + (i + half) * step]);
        }
    }

    std::array<State, kernels::reduction_threads> threads_;
};

template <class Element>
std::size_t input_bytes(const kernels::RunGrid& grid) {
    return grid.row_elements * (grid.runs / grid.runs_per_row) * kernels::element_bytes<Element>;
}

template <class Reducer>
typename Reducer::State block_state(const kernels::ReductionArguments& arguments, std::size_t block) {
    using kernels::warp_size;
    constexpr int count = kernels::reduction_lane_pixels<typename Reducer::Element>;
    constexpr int warps = kernels::ReductionTuning::warps_per_block;
    const kernels::u32 all_warps = kernels::reduction_blocks(arguments.grid) * warps;
    BlockStates<Reducer> states;
    for (int thread = 0; thread < kernels::reduction_threads; ++thread) {
        auto state = Reducer::start();
        for (kernels::u64 index = block * warps + thread / warp_size; index < arguments.grid.runs;
             index += all_warps) {
            const kernels::Run run = locate_run(arguments.grid, index, warp_size * count);
            const int first = thread % warp_size * count;
            const auto stretch = [&](auto visit) {
                for_each_pixel<typename Reducer::Element>(arguments, run, first, count, visit);
            };
            Reducer::add(state, stretch, static_cast<int>(run.first_element + first),
                         static_cast<int>(run.y));
        }
        states[thread] = state;
    }
    return states.merged();
}

template <class Reducer>
typename Reducer::State reduced(const kernels::ReductionArguments& arguments, Reducer /*reducer*/) {
    const kernels::u32 blocks = kernels::reduction_blocks(arguments.grid);
    std::array<typename Reducer::State, kernels::ReductionTuning::most_blocks> states;
    in_shares(blocks, input_bytes<typename Reducer::Element>(arguments.grid), [&](Share share) {
        for (std::size_t block = share.first; block < share.end; ++block)
            states[block] = block_state<Reducer>(arguments, block);
    });
    BlockStates<Reducer> last;
    for (kernels::u32 block = 0; block < blocks; ++block)
        Reducer::merge(last[block % kernels::reduction_threads], states[block]);
    return last.merged();
}

template <int Channels>
auto reduced(const kernels::ReductionArguments& arguments, kernels::Counts<Channels> reducer) {
    using Element = typename kernels::Counts<Channels>::Element;
    constexpr int run_pixels = kernels::warp_size * kernels::reduction_lane_pixels<Element>;
    auto total = reducer.start();
    std::mutex mutex;
    in_shares(arguments.grid.runs, input_bytes<Element>(arguments.grid), [&](Share runs) {
        auto state = reducer.start();
        for (std::size_t index = runs.first; index < runs.end; ++index) {
            for_each_pixel<Element>(arguments, locate_run(arguments.grid, index, run_pixels), 0, run_pixels,
                                    [&](const Element& pixel, int /*i*/) {
                                        for (int c = 0; c < Channels; ++c) ++state.counts[c][pixel[c].value];
                                    });
        }
        const std::scoped_lock lock(mutex);
        for (int c = 0; c < Channels; ++c) {
            for (int bin = 0; bin < kernels::histogram_bins; ++bin)
                total.counts[c][bin] += state.counts[c][bin];
        }
    });
    return total;
}

template <class Reducer>
void reduction_loop(const kernels::ReductionArguments* arguments, void* result) {
    new (result) typename Reducer::State(arguments->grid.runs == 0 ? Reducer::start()
                                                                   : reduced(*arguments, Reducer{}));
}

}  // namespace cuimg::cpu
