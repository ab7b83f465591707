// Finds percentiles or Otsu's level in a histogram that is in device memory. A block takes one *group* of
// bins of one channel, and a thread one bin. If there are several groups, a launch before adds each up.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/engines/shared/collectives.cuh"
#include "kernels/functors/parts/distribution.hpp"

namespace cuimg::kernels {

struct ClassesAround {
    ValueClass before;
    ValueClass all;
};

CUIMG_DEVICE ClassesAround among_threads(ValueClass own) {
    const PrefixSum<u64> pixels = block_prefix_sum<reduction_threads>(own.pixels);
    const PrefixSum<u64> sums = block_prefix_sum<reduction_threads>(own.sum);
    return {{pixels.before, sums.before}, {pixels.all, sums.all}};
}

// The threads' best level, or the least of those that are equally good.
CUIMG_DEVICE BestLevel best_among_threads(BestLevel own) {
    __shared__ u64 variance;  // Doubles that are not negative order as their bits do.
    __shared__ int level;
    __syncthreads();
    if (threadIdx.x == 0) {
        variance = 0;
        level = highest<s32>;
    }
    __syncthreads();
    const u64 own_variance = bit_cast<u64>(own.variance);
    const u64 of_warp = fold_warp(own_variance, [](u64 a, u64 b) { return greater(a, b); });
    if (lane_index() == 0) atomicMax(&variance, of_warp);
    __syncthreads();
    if (own_variance == variance) atomicMin(&level, own.level);
    __syncthreads();
    return {level, bit_cast<double>(variance)};
}

// `below` has the bins before the thread's own.
CUIMG_DEVICE void find_percentiles(const SearchArguments& arguments, int channel, int bin, u64 count,
                                   u64 below, u64 pixels) {
    CUIMG_KEEP_ROLLED
    for (int i = 0; i < arguments.percent_count; ++i) {
        ScalarRecord& result = *arguments.results[i];
        const u64 rank = percentile_rank(arguments.percents[i].read().values[0], pixels);
        if (below < rank && rank <= below + count) result.values[channel] = arguments.bins.read().centre(bin);
        if (bin != 0) continue;
        if (pixels == 0) result.values[channel] = not_a_number();
        if (channel != 0) continue;
        result.size = arguments.channels;
        result.padding = 0;
        for (int unused = arguments.channels; unused < ScalarRecord::most; ++unused)
            result.values[unused] = 0;
    }
}

CUIMG_DEVICE void find_otsu_level(const SearchArguments& arguments, BestLevel of_bin) {
    SearchScratch& scratch = *arguments.scratch;
    BestLevel best = best_among_threads(of_bin);
    if (arguments.groups > 1) {
        if (threadIdx.x == 0) scratch.best_of_groups[blockIdx.x] = best;
        if (!finishes_last(scratch.finished_blocks)) return;
        best = best_among_threads(scratch.best_of_groups[threadIdx.x]);
    }
    if (threadIdx.x == 0) *arguments.results[0] = ScalarRecord::of(arguments.bins.read().top(best.level));
}

template <class Pass>
__global__ void __launch_bounds__(reduction_threads) search_kernel(const SearchArguments arguments) {
    static_assert(reduction_threads == histogram_bins, "a thread looks after one bin, and then one group");
    const int channel = static_cast<int>(blockIdx.x) / arguments.groups;
    const int group = static_cast<int>(blockIdx.x) % arguments.groups;
    const int bin = group * histogram_bins + static_cast<int>(threadIdx.x);
    wait_for_previous_kernel();
    let_next_kernel_start();
    ValueClass(&group_totals)[histogram_bins] = arguments.scratch->group_totals[channel];
    ValueClass own;
    own.add(bin, arguments.counts[blockIdx.x * histogram_bins + threadIdx.x]);
    ClassesAround around = among_threads(own);
    if constexpr (is_same<Pass, AddUpGroups>) {
        if (threadIdx.x == 0) group_totals[group] = around.all;
    } else {
        if (arguments.groups > 1) {
            const ValueClass of_group = group_totals[threadIdx.x];
            around.before +=
                among_threads(static_cast<int>(threadIdx.x) < group ? of_group : ValueClass{}).all;
            around.all = among_threads(of_group).all;
        }
        if (arguments.percent_count > 0)
            return find_percentiles(arguments, channel, bin, own.pixels, around.before.pixels,
                                    around.all.pixels);
        const auto count_of = [&](int /*bin*/) { return own.pixels; };
        find_otsu_level(arguments, best_level(bin, 1, count_of, around.before, around.all));
    }
}

template <>
template <class Pass>
KernelAddress SearchEngine::address(int /*variant*/) {
    return CUIMG_KERNEL_ADDRESS(search_kernel<Pass>);
}

}  // namespace cuimg::kernels
