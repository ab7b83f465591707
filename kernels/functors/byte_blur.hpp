// Large blurs of bytes, in integers. Their sums are exact, so the order in which they are added does not
// matter.
#pragma once

#include "kernels/core/pixel.hpp"
#include "kernels/core/registry.hpp"
#include "kernels/functors/parts/changing.hpp"
#include "kernels/functors/parts/gaussian.hpp"
#include "kernels/functors/parts/local_threshold.hpp"
#include "kernels/functors/parts/setup_task.hpp"

namespace cuimg::kernels {

inline constexpr int max_gaussian_side = 127;

// Weights of 16 bits that add up to about 2^bits. The wider the bell, the more bits it has room for.
struct WholeWeights {
    static constexpr int least_bits = 15;
    static constexpr int most_bits = 22;

    u16 weights[max_gaussian_side];
    u32 scale;  // 2^(24 - bits): a sum times this has its whole part in the top byte.

    // From `side` symmetric weights that add up to 1.
    CUIMG_FN void set(const float* given, int side) {
        const int centre = side / 2;
        constexpr float room = 65530;  // Rounding adds a little.
        int bits = most_bits;
        while (bits > least_bits && given[centre] * static_cast<float>(1 << bits) > room) --bits;
        scale = 1U << (24 - bits);

        // Rounding the running total keeps the errors from adding up, and the centre takes what is left.
        double total = 0;
        int taken = 0;
        for (int i = 0; i < centre; ++i) {
            total += given[i];
            const auto rounded = static_cast<int>(round_down(total * (1 << bits) + 0.5));
            weights[i] = weights[side - 1 - i] = static_cast<u16>(rounded - taken);
            taken = rounded;
        }
        weights[centre] = static_cast<u16>((1 << bits) - 2 * taken);
    }
};

// The pass along the rows gives a 16-bit *middle* sample, with 8 bits of fraction. The pass down the columns
// leaves out the products of a weight's low byte and a middle sample's low byte. All errors together are
// under 0.1.
struct ByteGaussian {
    static constexpr int weight_bytes = 2;
    static constexpr bool is_stored = false;
    WholeWeights across;
    WholeWeights down;

    CUIMG_FN u32 weight_across(int tap) const { return across.weights[tap]; }
    CUIMG_FN u32 weight_down(int tap) const { return down.weights[tap]; }

    // Each rounds a pass's sum, and leaves the result in the top bytes of a word.
    CUIMG_FN u32 middle_on_top(u32 sum) const { return sum * across.scale + (1U << 15); }
    CUIMG_FN u32 result_on_top(u32 sum) const { return sum * down.scale + (1U << 23); }
};

// The records are the sigmas along x and y.
struct ByteGaussianSetup : ScalarSetup<2> {
    int width;
    int height;

    CUIMG_FN void operator()(ByteGaussian& blur, int /*channels*/, const ScalarRecord* sigmas) const {
        float weights[max_gaussian_side];
        gaussian_weights(sigmas[0].values[0], width, weights);
        blur.across.set(weights, width);
        gaussian_weights(sigmas[1].values[0], height, weights);
        blur.down.set(weights, height);
    }
};

// A ByteGaussian that a setup kernel has put in device memory.
struct StoredByteGaussian {
    static constexpr int weight_bytes = ByteGaussian::weight_bytes;
    static constexpr bool is_stored = true;
    const ByteGaussian* blur;

    CUIMG_FN u32 weight_across(int tap) const { return blur->weight_across(tap); }
    CUIMG_FN u32 weight_down(int tap) const { return blur->weight_down(tap); }
    CUIMG_FN u32 middle_on_top(u32 sum) const { return blur->middle_on_top(sum); }
    CUIMG_FN u32 result_on_top(u32 sum) const { return blur->result_on_top(sum); }
};

// A box's mean, rounded to nearest. Its middle samples are the sums along the rows.
struct ByteMean {
    static constexpr int weight_bytes = 1;
    static constexpr bool is_stored = false;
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

using ByteBlurs = TypeList<ByteGaussian, StoredByteGaussian, ByteMean>;
CUIMG_COMPILE_AHEAD(BandEngine, ByteBlurs);
CUIMG_COMPILE_AHEAD(RecordEngine, SetupTasks<ByteGaussianSetup, ByteGaussian>);

using LocalThresholds = TypeList<LocalThreshold>;
CUIMG_COMPILE_AHEAD(PointwiseEngine, LocalThresholds);
CUIMG_COMPILE_AHEAD(ChangingEngine, ChangingFunctors<LocalThresholdSetup, LocalThresholds>);

}  // namespace cuimg::kernels
