// The arithmetic of the resizes that go along the rows, and then down the columns.
#pragma once

#include "kernels/engines/gather/layout.hpp"
#include "kernels/engines/two_pass/layout.hpp"

namespace cuimg::kernels {

// Pillow's: integer weights, and a middle image of bytes.
template <int Channels>
struct PillowBytes {
    using Sample = u8;
    using Element = Pixel<u8, Channels>;
    using Middle = u8;
    using Sum = int;
    static constexpr int channels = Channels;

    CUIMG_FN static Sum start() { return 1 << (pillow_weight_bits - 1); }
    CUIMG_FN static Sum added(Sum sum, u32 weight, int sample) {
        return sum + static_cast<int>(weight) * sample;
    }
    template <class T>
    CUIMG_FN static T finished(Sum sum) {
        return narrow<u8>(sum >> pillow_weight_bits);
    }
};

// For every other case: floats, which are rounded only at the end. The number of channels is a run-time
// value.
template <class T>
struct InFloats {
    using Sample = T;
    using Element = T;
    using Middle = float;
    using Sum = float;
    static constexpr int channels = 0;

    CUIMG_FN static Sum start() { return 0; }
    // An infinite pixel whose weight is 0 must not make the result NaN.
    template <class Stored>
    CUIMG_FN static Sum added(Sum sum, u32 weight, Stored sample) {
        return is_float<T> && bit_cast<float>(weight) == 0
                   ? sum
                   : multiply_add(bit_cast<float>(weight), quickly_to_float(sample), sum);
    }
    template <class Out>
    CUIMG_FN static Out finished(Sum sum) {
        return narrow<Out>(sum);
    }
};

// A float sum of n taps may be off by n times its last place, which is too much for 16 bits past this many.
inline constexpr u32 most_plainly_summed_taps = 128;

// For more taps: Kahan's sum, which carries along what each addition has lost.
template <class T>
struct InCompensatedFloats : InFloats<T> {
    struct Sum {
        float value;
        float excess;
    };

    CUIMG_FN static Sum start() { return {}; }
    template <class Stored>
    CUIMG_FN static Sum added(Sum sum, u32 weight, Stored sample) {
        if (bit_cast<float>(weight) == 0) return sum;
        const float term = multiply_add(bit_cast<float>(weight), quickly_to_float(sample), -sum.excess);
        const float value = sum.value + term;
        const float excess = (value - sum.value) - term;
        return {value, is_nan(excess) ? 0 : excess};  // An infinite sum stays so.
    }
    template <class Out>
    CUIMG_FN static Out finished(Sum sum) {
        return narrow<Out>(sum.value);
    }
};

using FloatResizers = ForEach<InFloats, TypeList<u8, u16, s16, f16, f32>>;
using PillowResizers = Join<TypeList<PillowBytes<1>, PillowBytes<2>, PillowBytes<3>, PillowBytes<4>>,
                            ForEach<InFloats, TypeList<u16, s16, f16, f32>>>;
// Only Pillow's filters widen as the image shrinks, and so have that many taps.
using CompensatedResizers = ForEach<InCompensatedFloats, TypeList<u16, s16, f16, f32>>;

// The settings of the gather engine. The tables have all the outputs of both axes.
struct TwoPassPatch {
    AxisWeights x;
    AxisWeights y;
    // In shared memory, the middle image comes after the box, or for bytes after the result.
    int middle_offset;
    int middle_stride;  // For bytes.
    int box_rows;       // For floats. A multiple of rows_per_row_thread.
};

// What one warp works out for its block, in double.
struct TwoPassPlan {
    Bounds taps;  // The source pixels that the patch reads.
    // Which output of the resize each of the patch's columns and rows is, as they lie before any turn.
    int columns[warp_size];
    int rows[most_patch_rows];
};

inline constexpr int most_boxes_per_patch = 16;
// A patch's side lies in so many groups of matrix_outputs, if moves after the resize shift it.
inline constexpr int most_matrix_groups = warp_size / matrix_outputs + 1;

// A matrix product may read so many bytes before and after the lines that it needs. Their weights are 0.
inline constexpr int overread_bytes = 128;

// In floats. It is odd, for the lanes that go down a column after a turn.
CUIMG_FN constexpr int float_middle_stride(int channels) {
    return channels * warp_size + 1;
}

CUIMG_FN constexpr int byte_result_stride(int channels) {
    return slot_stride(most_matrix_groups * matrix_outputs, channels, vector_bytes);
}

template <int InBytes>
struct TwoPassResizing : TwoPassPatch {
    static constexpr int taps_held = InBytes != 0 ? 12 : 8;
};

using ByteTwoPasses = Gatherings<TwoPassResizing<1>, TypeList<u8>>;
using FloatTwoPasses = Gatherings<TwoPassResizing<0>, BlendedTypes>;

}  // namespace cuimg::kernels
