// The reduction engine. Each lane adds its pixels to a state of its own, each block merges those, and the
// block that finishes last merges the blocks'. So it is one launch, and the order never varies.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/engines/reduction/histogram.cuh"

namespace cuimg::kernels {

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
    auto* block_states = reinterpret_cast<State*>(arguments.scratch().block_states);

    State state = Reducer::start();
    if (arguments.part != ReductionPart::merging) {
        for_each_stretch<typename Reducer::Element>(
            arguments, [&](const auto& stretch, int x, int y) { Reducer::add(state, stretch, x, y); });
        if (arguments.part == ReductionPart::blocks) let_next_kernel_start();
        merge_block<Reducer>(state);
        if (threadIdx.x == 0) block_states[blockIdx.x] = state;
        if (arguments.part == ReductionPart::blocks || !finishes_last(arguments.scratch().finished_blocks))
            return;
        state = Reducer::start();
    } else {
        let_next_kernel_start();
    }

    for (u32 block = threadIdx.x; block < reduction_blocks(arguments.grid); block += reduction_threads)
        Reducer::merge(state, block_states[block]);
    merge_block<Reducer>(state);
    if (threadIdx.x != 0) return;
    if (arguments.part == ReductionPart::both) {
        *reinterpret_cast<State*>(&arguments.scratch().result) = state;
    } else if constexpr (gives_records<Reducer>) {
        const MeasuredRecords records = Reducer::finish(state);
        *arguments.records[0] = records[0];
        *arguments.records[1] = records[1];
    }
}

template <class Reducer>
__global__ void __launch_bounds__(reduction_threads, resident_blocks<typename Reducer::State>)
    reduction_kernel(const ReductionArguments arguments) {
    wait_for_previous_kernel();
    reduce(arguments, Reducer{});
}

template <>
template <class Reducer>
KernelAddress ReductionEngine::address(int /*variant*/) {
    return CUIMG_KERNEL_ADDRESS(reduction_kernel<Reducer>);
}

}  // namespace cuimg::kernels
