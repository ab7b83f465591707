// How the projection engine adds up each row or each column of an image, in one launch. The order of the
// additions is fixed, and the CPU follows it, so floats round alike.
//
// A warp takes one channel of a row. Lane i adds pixels i, i + 32 and so on, and then the lanes' sums are
// folded by halves.
//
// A block takes one sector of every row, which is 32 bytes. Its *phase* i adds rows i, i + 128 and so on.
// Four neighbouring phases are folded by halves, and those 32 sums are added in turn.
#pragma once

#include "kernels/core/sample.hpp"
#include "kernels/engines/shared/run.hpp"

namespace cuimg::kernels {

inline constexpr int row_projection_warps = 4;
inline constexpr int column_projection_warps = 32;
inline constexpr int sector_bytes = 32;
inline constexpr int warp_phases = warp_size * word_bytes / sector_bytes;
inline constexpr int projection_phases = column_projection_warps * warp_phases;

// What each result adds up. KernelTable::gpu_kernel takes one in place of the channels.
enum class ProjectedLine { row, column };

template <class T>
using ProjectionSum = Conditional<is_float<T>, double, s64>;

struct ProjectionArguments {
    InputRows input;
    OutputRows output;
    int width;
    int height;
    int channels;
    int divisor;         // 1 for a sum.
    bool writes_floats;  // Otherwise s32.

    CUIMG_FN s64 row_samples() const { return s64{width} * channels; }

    // The bits of an output sample. A double holds any sum of integers exactly.
    template <class Sum>
    CUIMG_FN u32 result(Sum sum) const {
        const double value = divisor == 1 ? static_cast<double>(sum) : static_cast<double>(sum) / divisor;
        return writes_floats ? to_bits(narrow<f32>(value)) : to_bits(narrow<s32>(value));
    }
};

}  // namespace cuimg::kernels
