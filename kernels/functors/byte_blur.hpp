// Large blurs of bytes, in integers. Their sums are exact, so the order in which they are added does not
// matter.
#pragma once

#include "kernels/core/pixel.hpp"
#include "kernels/core/registry.hpp"
#include "kernels/functors/parts/local_threshold.hpp"

namespace cuimg::kernels {

inline constexpr int max_gaussian_side = 127;

// Weights of 16 bits that add up to about 2^bits. The wider the bell, the more bits it has room for.
struct WholeWeights {
    static constexpr int least_bits = 15;
    static constexpr int most_bits = 22;

    u16 weights[max_gaussian_side];
    u32 scale;  // 2^(24 - bits): a sum times this has its whole part in the top byte.
};

// The pass along the rows gives a 16-bit *middle* sample, with 8 bits of fraction. The pass down the columns
// leaves out the products of a weight's low byte and a middle sample's low byte. All errors together are
// under 0.1.
struct ByteGaussian {
    static constexpr int weight_bytes = 2;
    WholeWeights across;
    WholeWeights down;

    CUIMG_FN u32 weight_across(int tap) const { return across.weights[tap]; }
    CUIMG_FN u32 weight_down(int tap) const { return down.weights[tap]; }

    // Each rounds a pass's sum, and leaves the result in the top bytes of a word.
    CUIMG_FN u32 middle_on_top(u32 sum) const { return sum * across.scale + (1U << 15); }
    CUIMG_FN u32 result_on_top(u32 sum) const { return sum * down.scale + (1U << 23); }
};

// A box's mean, rounded to nearest. Its middle samples are the sums along the rows.
struct ByteMean {
    static constexpr int weight_bytes = 1;
    u32 reciprocal;  // Of the area, times 2^(32 + shift), rounded up.
    int shift;
    u64 half;  // Half the area, times the reciprocal.

    // The area is odd, from 3 to 255 * 255.
    CUIMG_FN static ByteMean of(u32 area) {
        int shift = 0;
        while (area >> (shift + 1) != 0) ++shift;
        const auto reciprocal = static_cast<u32>((u64{1} << (32 + shift)) / area + 1);
        return {reciprocal, shift, u64{area / 2} * reciprocal};
    }

    CUIMG_FN static u32 weight_across(int /*tap*/) { return 1; }
    CUIMG_FN static u32 weight_down(int /*tap*/) { return 1; }

    CUIMG_FN u32 of_sum(u32 sum) const {
        return static_cast<u32>((u64{sum} * reciprocal + half) >> 32) >> shift;
    }
};

using ByteBlurs = TypeList<ByteGaussian, ByteMean>;
CUIMG_COMPILE_AHEAD(BandEngine, ByteBlurs);

using LocalThresholds = TypeList<LocalThreshold>;
CUIMG_COMPILE_AHEAD(PointwiseEngine, LocalThresholds);

}  // namespace cuimg::kernels
