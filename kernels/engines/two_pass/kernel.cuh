// The two-pass engine. See layout.hpp.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/engines/shared/staging.cuh"
#include "kernels/engines/two_pass/row_pass.cuh"

namespace cuimg::kernels {

// The grid's first row of runs is for x, and its second for y. It is a template only so that no other file
// compiles it.
template <class Arguments>
__global__ void __launch_bounds__(two_pass_threads) resize_weights_kernel(const Arguments arguments) {
    const Run run = locate_run(arguments.grid, blockIdx.x, two_pass_threads);
    const AxisWeights axis = run.y == 0 ? arguments.x : arguments.y;
    const u64 output = (run.first_element + threadIdx.x) >> (__ffs(axis.lanes) - 1);
    const auto index = static_cast<int>(lesser<u64>(output, axis.stored_outputs() - 1));
    const int lane = static_cast<int>(threadIdx.x) & (axis.lanes - 1);
    double sum = axis.sum_of_lane(index, lane);
    CUIMG_KEEP_ROLLED
    for (int distance = axis.lanes / 2; distance > 0; distance /= 2)
        sum += from_lane(sum, lane_index() ^ distance);
    wait_for_previous_kernel();
    let_next_kernel_start();
    if (output < static_cast<u64>(axis.stored_outputs())) axis.store_lane(index, lane, sum);
}

// Adds up the sums of the lanes that differ only in the bits from `first_bit` on and below `end_bit`.
template <int Count>
CUIMG_DEVICE void merge_lanes(int* sums, int first_bit, int end_bit) {
    CUIMG_KEEP_ROLLED
    for (int bit = first_bit; bit < end_bit; bit *= 2) {
        CUIMG_UNROLL
        for (int i = 0; i < Count; ++i) sums[i] += from_lane(sums[i], lane_index() ^ bit);
    }
}

template <class Resizer>
__global__ void __launch_bounds__(two_pass_threads) resize_rows_kernel(const TwoPassArguments arguments) {
    constexpr int samples = RowPass<Resizer>::samples;
    constexpr int rows = rows_per_row_thread;
    constexpr bool takes_pixels = Resizer::channels != 0;
    const int lanes = takes_pixels ? arguments.lanes_per_element : 1;
    const int lane = static_cast<int>(threadIdx.x) & (lanes - 1);
    const Run run = locate_run(arguments.grid, blockIdx.x, two_pass_threads);
    const auto element = static_cast<s64>((run.first_element + threadIdx.x) >> (__ffs(lanes) - 1));
    const s64 last_element = s64{arguments.x.outputs} * (takes_pixels ? 1 : arguments.channels) - 1;
    const int top = static_cast<int>(run.y) * rows;
    typename RowPass<Resizer>::Sums sums{};
    CUIMG_UNROLL
    for (int i = 0; i < rows * samples; ++i) {
        if (lane == 0) sums[i / samples][i % samples] = Resizer::start();
    }
    wait_for_previous_kernel();

    if (element <= last_element) RowPass<Resizer>(arguments, element, top).add_groups(lane, lanes, sums);
    if constexpr (takes_pixels) merge_lanes<rows * samples>(&sums[0][0], 1, lanes);
    if (element > last_element || lane != 0) return;

    using Middle = typename Resizer::Middle;
    CUIMG_UNROLL
    for (int row = 0; row < rows; ++row) {
        if (row >= arguments.input_rows - top) break;
        auto* target = reinterpret_cast<Middle*>(arguments.middle.row(top + row)) + element * samples;
        CUIMG_UNROLL
        for (int c = 0; c < samples; ++c) target[c] = Resizer::template finished<Middle>(sums[row][c]);
        if (element < last_element) continue;
        // The second pass loads whole vectors, so a row's last one must be whole.
        CUIMG_KEEP_ROLLED
        for (target += samples; misalignment(target) != 0; ++target) *target = 0;
    }
}

// A warp makes one run of the output. It is blind to channels.
template <class Resizer>
__global__ void __launch_bounds__(warp_size) resize_columns_kernel(const TwoPassArguments arguments) {
    using T = typename Resizer::Sample;
    using Middle = typename Resizer::Middle;
    constexpr int samples = column_lane_samples(size_of<Middle>);
    __shared__ Vector staging[staging_bytes(samples * size_of<T>) / vector_bytes];
    constexpr bool shares_taps = Resizer::channels != 0;
    const int vectors = shares_taps ? arguments.vectors_per_run : warp_size;
    const int shift = __ffs(vectors) - 1;
    const int share = lane_index() >> shift;
    const Run run = locate_run(arguments.grid, blockIdx.x, vectors * samples);
    wait_for_previous_kernel();

    const TapSpan span = arguments.y.spans[run.y];
    const WeightGroup* const groups = weight_groups(arguments.y, static_cast<int>(run.y));
    const u8* source =
        arguments.middle.row(span.first - arguments.first_input_row) +
        (run.first_element + lesser(lane_index() & (vectors - 1), (run.elements - 1) / samples) * samples) *
            sizeof(Middle);
    typename Resizer::Sum sums[samples];
    for (auto& sum : sums) sum = share == 0 ? Resizer::start() : typename Resizer::Sum{};
    CUIMG_KEEP_ROLLED
    for (int first = share * taps_per_group; first < span.count;
         first += taps_per_group * warp_size >> shift) {
        const WeightGroup group = groups[static_cast<u32>(first) / taps_per_group];
        Vector rows[taps_per_group];
        CUIMG_UNROLL
        for (int i = 0; i < taps_per_group; ++i)
            rows[i] = load<Vector>(source + lesser(first + i, span.count - 1) * arguments.middle.pitch);
        CUIMG_UNROLL
        for (int i = 0; i < taps_per_group; ++i) {
            if (first + i >= span.count) break;
            CUIMG_UNROLL
            for (int sample = 0; sample < samples; ++sample)
                sums[sample] = Resizer::added(sums[sample], group[i], unpack<Middle>(rows[i], sample));
        }
    }
    if constexpr (shares_taps) merge_lanes<samples>(sums, vectors, warp_size);
    T results[samples];
    CUIMG_UNROLL
    for (int sample = 0; sample < samples; ++sample)
        results[sample] = Resizer::template finished<T>(sums[sample]);
    store_run<T>(pack(results), arguments.output, {run.y, run.first_element, run.elements}, Selection{},
                 reinterpret_cast<u8*>(staging));
}

template <>
template <class Resizer>
KernelAddress TwoPassEngine::address(int variant) {
    // It depends on Resizer only so that the compiler instantiates it here.
    using Arguments = Conditional<Resizer::channels >= 0, TwoPassArguments, void>;
    switch (static_cast<TwoPassKernel>(variant)) {
        case TwoPassKernel::weights: return CUIMG_KERNEL_ADDRESS(resize_weights_kernel<Arguments>);
        case TwoPassKernel::rows: return CUIMG_KERNEL_ADDRESS(resize_rows_kernel<Resizer>);
        default: return CUIMG_KERNEL_ADDRESS(resize_columns_kernel<Resizer>);
    }
}

}  // namespace cuimg::kernels
