// The reduction engine. Each lane adds its pixels to a state of its own, each block merges those, and the
// block that finishes last merges the blocks'. So it is one launch, and the order never varies.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/engines/pointwise/kernel.cuh"
#include "kernels/engines/reduction/layout.hpp"
#include "kernels/functors/parts/otsu.hpp"

namespace cuimg::kernels {

// Calls `use(stretch, x, y)` for each of this lane's stretches. See functors/parts/reducer.hpp.
template <class Element, class Use>
CUIMG_DEVICE void for_each_stretch(const ReductionArguments& arguments, Use use) {
    constexpr int count = reduction_lane_pixels<Element>;
    constexpr int warps = ReductionTuning::warps_per_block;
    constexpr int bytes =
        LaneElements<Element, count>::all_staging_bytes + LaneElements<u8, count>::all_staging_bytes;
    __shared__ Vector staging[warps][bytes / vector_bytes];
    const int warp = warp_index<warps>();
    const bool is_masked = arguments.mask.data != nullptr;
    ImageSource<Element, count> image(&arguments.input);
    ImageSource<u8, count> mask(&arguments.mask);

    CUIMG_KEEP_ROLLED
    for (u64 index = blockIdx.x * warps + warp; index < arguments.grid.runs; index += gridDim.x * warps) {
        const Run run = locate_run(arguments.grid, index, warp_size * count);
        auto* free_staging = reinterpret_cast<u8*>(staging[warp]);
        image.start(run, free_staging);
        if (is_masked) {
            mask.start(run, free_staging);
            mask.finish();
        }
        image.finish();
        __syncwarp();

        const auto pixels = image.elements();
        const int first = lane_index() * count;
        const auto use_those = [&](auto is_selected) {
            const auto stretch = [&](auto visit) {
                CUIMG_UNROLL
                for (int i = 0; i < count; ++i) {
                    if (is_selected(i)) visit(pixels[i], i);
                }
            };
            use(stretch, static_cast<int>(run.first_element + first), run.y);
        };
        const int pixels_left = run.elements - first;
        if (!is_masked && run.elements % count == 0) {
            if (pixels_left > 0) use_those([](int /*i*/) { return true; });
        } else {
            LaneElements<u8, count> selected{};
            if (is_masked) selected = mask.elements();
            use_those([&](int i) { return i < pixels_left && (!is_masked || selected[i] != 0); });
        }
        __syncwarp();
    }
}

// True in the block that calls this last. That block then sees all that the others wrote before their calls.
CUIMG_DEVICE bool finishes_last(ReductionScratch& scratch) {
    __syncthreads();
    bool is_last = false;
    if (threadIdx.x == 0) {
        __threadfence();
        is_last = atomicAdd(&scratch.finished_blocks, 1ULL) == gridDim.x - 1;
        __threadfence();
        if (is_last) scratch.finished_blocks = 0;
    }
    return __syncthreads_or(is_last) != 0;
}

// Merges the threads' states into thread 0's: first within each warp by halving, and then across the warps.
template <class Reducer, class State>
CUIMG_DEVICE void merge_block(State& state) {
    const auto fold = [&](int lanes) {
        CUIMG_KEEP_ROLLED
        for (int half = lanes / 2; half > 0; half /= 2)
            Reducer::merge(state, from_lane(state, lane_index() + half));
    };
    __shared__ State warp_states[ReductionTuning::warps_per_block];
    fold(warp_size);
    if (lane_index() == 0) warp_states[threadIdx.x / warp_size] = state;
    __syncthreads();
    if (threadIdx.x >= warp_size) return;
    state = warp_states[lane_index() % ReductionTuning::warps_per_block];
    fold(ReductionTuning::warps_per_block);
}

template <class Reducer>
CUIMG_DEVICE void reduce(const ReductionArguments& arguments, Reducer /*reducer*/) {
    using State = typename Reducer::State;
    static_assert(sizeof(State) <= most_state_bytes);
    auto* block_states = reinterpret_cast<State*>(arguments.scratch->block_states);

    State state = Reducer::start();
    for_each_stretch<typename Reducer::Element>(
        arguments, [&](const auto& stretch, int x, int y) { Reducer::add(state, stretch, x, y); });
    merge_block<Reducer>(state);
    if (threadIdx.x == 0) block_states[blockIdx.x] = state;
    if (!finishes_last(*arguments.scratch)) return;

    state = Reducer::start();
    for (u32 block = threadIdx.x; block < gridDim.x; block += reduction_threads)
        Reducer::merge(state, block_states[block]);
    merge_block<Reducer>(state);
    if (threadIdx.x == 0) *reinterpret_cast<State*>(&arguments.scratch->result) = state;
}

// A block counts in several copies of the histogram, so that its atomics seldom conflict. Returns true in the
// block that finishes last, whose threads have then each written their bin of the result.
template <int Channels>
CUIMG_DEVICE bool count_values(const ReductionArguments& arguments) {
    static_assert(reduction_threads == histogram_bins, "a thread looks after one bin");
    constexpr int copies = Channels <= 2 ? 16 / Channels : 4;
    __shared__ u32 counts[Channels][histogram_bins][copies];
    CUIMG_UNROLL
    for (int i = 0; i < Channels * copies; ++i) (&counts[0][0][0])[i * reduction_threads + threadIdx.x] = 0;
    __syncthreads();

    const auto count_pixel = [&](const auto& pixel, int /*i*/) {
        for (int c = 0; c < Channels; ++c) atomicAdd(&counts[c][pixel[c].value][threadIdx.x % copies], 1U);
    };
    for_each_stretch<typename Counts<Channels>::Element>(
        arguments, [&](const auto& stretch, int /*x*/, int /*y*/) { stretch(count_pixel); });
    __syncthreads();

    ReductionScratch& scratch = *arguments.scratch;
    for (int c = 0; c < Channels; ++c) {
        u64 count = 0;
        for (int copy = 0; copy < copies; ++copy) count += counts[c][threadIdx.x][copy];
        if (count != 0) atomicAdd(&scratch.running_counts.counts[c][threadIdx.x], count);
    }
    if (!finishes_last(scratch)) return false;
    for (int c = 0; c < Channels; ++c) {
        scratch.result.counts[c][threadIdx.x] =
            atomicExch(&scratch.running_counts.counts[c][threadIdx.x], 0ULL);
    }
    return true;
}

template <int Channels>
CUIMG_DEVICE void reduce(const ReductionArguments& arguments, Counts<Channels> /*reducer*/) {
    count_values<Channels>(arguments);
}

// Each thread of the last block tries its own bin as the level.
CUIMG_DEVICE void reduce(const ReductionArguments& arguments, OtsuLevel /*reducer*/) {
    if (!count_values<1>(arguments)) return;
    __shared__ u64 counts[histogram_bins];
    __shared__ u64 best_variance;  // Doubles that are not negative order as their bits do.
    const auto level = static_cast<int>(threadIdx.x);
    counts[level] = arguments.scratch->result.counts[0][level];
    if (level == 0) {
        best_variance = 0;
        arguments.scratch->otsu_level = histogram_bins;
    }
    __syncthreads();

    ValueClass low;
    ValueClass all;
    CUIMG_UNROLL_TWICE
    for (int value = 0; value < histogram_bins; ++value) {
        all.add(value, counts[value]);
        if (value == level) low = all;
    }
    const auto variance = bit_cast<u64>(variance_between(low, all));
    atomicMax(&best_variance, variance);
    __syncthreads();
    if (variance == best_variance) atomicMin(&arguments.scratch->otsu_level, level);
}

template <class Reducer>
__global__ void __launch_bounds__(reduction_threads, resident_blocks<typename Reducer::State>)
    reduction_kernel(const ReductionArguments arguments) {
    wait_for_previous_kernel();
    reduce(arguments, Reducer{});
}

template <class Reducer>
KernelAddress ReductionEngine::address(int /*channels*/) {
    return reinterpret_cast<KernelAddress>(&reduction_kernel<Reducer>);
}

}  // namespace cuimg::kernels
