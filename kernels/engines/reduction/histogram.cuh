// The reductions whose state is a histogram. Blocks count with atomics in shared memory, and then add their
// counts to those in global memory.
#pragma once

#include "kernels/engines/reduction/stretch.cuh"
#include "kernels/engines/shared/collectives.cuh"
#include "kernels/functors/parts/otsu.hpp"

namespace cuimg::kernels {

// A block counts bytes in several copies of the histogram, so that its atomics seldom conflict. Returns true
// in the block that finishes last, whose threads have then each written their bin of the result.
template <int Channels>
CUIMG_DEVICE bool count_values(const ReductionArguments& arguments, Counts<Channels, u8> /*reducer*/) {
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

    ReductionScratch& scratch = arguments.scratch();
    for (int c = 0; c < Channels; ++c) {
        u64 count = 0;
        for (int copy = 0; copy < copies; ++copy) count += counts[c][threadIdx.x][copy];
        if (count != 0) atomicAdd(&scratch.running_counts.counts[c][threadIdx.x], count);
    }
    if (!finishes_last(scratch.finished_blocks)) return false;
    for (int c = 0; c < Channels; ++c) {
        scratch.result.counts[c][threadIdx.x] =
            atomicExch(&scratch.running_counts.counts[c][threadIdx.x], 0ULL);
    }
    return true;
}

// The bins of u16 do not fit in shared memory, so that holds a cache of them. The first bin that comes to a
// slot keeps it, and any other is counted in global memory. Values of up to 12 bits never share a slot.
class BinCache {
    static constexpr u32 slots = 4096;
    // A slot's word is 1 + bin / slots, and below that the count. No block has so many pixels.
    static constexpr int count_bits = 25;
    static constexpr u32 stagger = 1531;  // It keeps the channels, and values that are shifted left, apart.

public:
    CUIMG_DEVICE void clear() {
        for (u32 slot = threadIdx.x; slot < slots; slot += reduction_threads) words_[slot] = 0;
    }

    CUIMG_DEVICE void count(u32 bin, u64* counts) {
        const u32 tag = bin / slots + 1;
        u32* const word = &words_[(bin + tag * stagger) % slots];
        const u32 owner = atomicCAS(word, 0U, (tag << count_bits) + 1) >> count_bits;
        if (owner == tag) atomicAdd(word, 1U);
        if (owner != tag && owner != 0) atomicAdd(counts + bin, 1ULL);
    }

    CUIMG_DEVICE void add_to(u64* counts) const {
        for (u32 slot = threadIdx.x; slot < slots; slot += reduction_threads) {
            const u32 tag = words_[slot] >> count_bits;
            if (tag == 0) continue;
            atomicAdd(counts + (tag - 1) * slots + (slot - tag * stagger) % slots,
                      u64{words_[slot] % (1U << count_bits)});
        }
    }

private:
    u32 words_[slots];
};

template <int Channels>
CUIMG_DEVICE bool count_values(const ReductionArguments& arguments, Counts<Channels, u16> reducer) {
    __shared__ BinCache cache;
    auto& scratch = arguments.scratch<WideScratch<Channels>>();
    u64* const counts = &scratch.result.counts[0][0];
    cache.clear();
    __syncthreads();
    const auto count_pixel = [&](const auto& pixel, int /*i*/) {
        for (int c = 0; c < Channels; ++c) cache.count(c * reducer.bins + pixel[c].value, counts);
    };
    for_each_stretch<typename Counts<Channels, u16>::Element>(
        arguments, [&](const auto& stretch, int /*x*/, int /*y*/) { stretch(count_pixel); });
    __syncthreads();
    cache.add_to(counts);
    return finishes_last(scratch.finished_blocks);
}

template <int Channels, class T>
CUIMG_DEVICE void reduce(const ReductionArguments& arguments, Counts<Channels, T> reducer) {
    count_values(arguments, reducer);
}

// Each thread of the last block tries its own bins as the level.
template <class T>
CUIMG_DEVICE void reduce(const ReductionArguments& arguments, OtsuLevel<T> reducer) {
    if (!count_values(arguments, Counts<1, T>{})) return;
    constexpr int thread_bins = reducer.bins / reduction_threads;
    auto& scratch = arguments.scratch<Conditional<is_same<T, u8>, ReductionScratch, WideScratch<1>>>();
    __shared__ u64 best_variance;  // Doubles that are not negative order as their bits do.
    const int first = static_cast<int>(threadIdx.x) * thread_bins;
    const auto count_of = [&](int value) { return __ldcg(&scratch.result.counts[0][value]); };
    if (threadIdx.x == 0) {
        best_variance = 0;
        scratch.otsu_level = reducer.bins;
    }
    ValueClass own;
    CUIMG_UNROLL_FOUR_TIMES
    for (int value = first; value < first + thread_bins; ++value) own.add(value, count_of(value));
    const PrefixSum<u64> pixels = block_prefix_sum<reduction_threads>(own.pixels);
    const PrefixSum<u64> sums = block_prefix_sum<reduction_threads>(own.sum);

    const BestLevel best =
        best_level(first, thread_bins, count_of, {pixels.before, sums.before}, {pixels.all, sums.all});
    atomicMax(&best_variance, bit_cast<u64>(best.variance));
    __syncthreads();
    if (bit_cast<u64>(best.variance) == best_variance) atomicMin(&scratch.otsu_level, best.level);
}

}  // namespace cuimg::kernels
