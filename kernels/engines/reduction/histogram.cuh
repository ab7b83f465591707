// The reductions whose state is a histogram. Blocks count with atomics in shared memory, and then add their
// counts to those in global memory.
#pragma once

#include "kernels/engines/reduction/stretch.cuh"
#include "kernels/engines/shared/collectives.cuh"

namespace cuimg::kernels {

// A block counts bytes in several copies of the histogram, so that its atomics seldom conflict.
template <int Channels>
CUIMG_DEVICE void reduce(const ReductionArguments& arguments, Counts<Channels, u8> /*reducer*/) {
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
    if (!finishes_last(scratch.finished_blocks)) return;
    for (int c = 0; c < Channels; ++c) {
        scratch.result.counts[c][threadIdx.x] =
            atomicExch(&scratch.running_counts.counts[c][threadIdx.x], 0ULL);
    }
}

// Counts the first bins without BinCache's second atomic. Those are all that a 12-bit camera fills.
class LowBins {
public:
    static constexpr u32 bins = 4096;
    static constexpr u32 most_count = 0xFFFF;  // Two bins share a word.

    CUIMG_DEVICE void clear() {
        for (u32 word = threadIdx.x; word < bins / 2; word += reduction_threads) words_[word] = 0;
    }

    CUIMG_DEVICE void count(u32 bin) { atomicAdd(&words_[bin % (bins / 2)], bin < bins / 2 ? 1U : 1U << 16); }

    CUIMG_DEVICE void add_to(u64* counts) const {
        for (u32 word = threadIdx.x; word < bins / 2; word += reduction_threads) {
            const u32 pair = words_[word];
            if ((pair & most_count) != 0) atomicAdd(counts + word, u64{pair & most_count});
            if (pair > most_count) atomicAdd(counts + bins / 2 + word, u64{pair >> 16});
        }
    }

private:
    u32 words_[bins / 2];
};

// The bins of u16 and f32 do not fit in shared memory, so that holds a cache of them. The first bin that
// comes to a slot keeps it, and any other is counted in global memory. Values of up to 12 bits never share a
// slot.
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

template <int Channels, class T>
CUIMG_DEVICE void reduce(const ReductionArguments& arguments, Counts<Channels, T> /*reducer*/) {
    using Element = typename Counts<Channels, T>::Element;
    __shared__ BinCache cache;
    __shared__ LowBins low;
    u64* const counts = static_cast<u64*>(arguments.memory);
    const Binning bins = is_float<T> ? arguments.bins.read() : Binning{};
    const u64 most_pixels =
        divide_rounding_up<u64>(arguments.grid.runs, gridDim.x * ReductionTuning::warps_per_block) *
        reduction_threads * reduction_lane_pixels<Element>;
    const u32 low_bins = most_pixels <= LowBins::most_count ? LowBins::bins : 0;
    cache.clear();
    low.clear();
    __syncthreads();
    const auto count_pixel = [&](const auto& pixel, int /*i*/) {
        for (int c = 0; c < Channels; ++c) {
            const int bin = bins.bin_of(pixel[c].value);
            if (is_float<T> && bin == Binning::no_bin) continue;
            c == 0 && static_cast<u32>(bin) < low_bins ? low.count(bin)
                                                       : cache.count(c * most_bins + bin, counts);
        }
    };
    for_each_stretch<Element>(arguments,
                              [&](const auto& stretch, int /*x*/, int /*y*/) { stretch(count_pixel); });
    __syncthreads();
    low.add_to(counts);
    cache.add_to(counts);
}

}  // namespace cuimg::kernels
