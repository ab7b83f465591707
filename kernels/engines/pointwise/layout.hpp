// How the pointwise engine divides an image into runs, one for each warp.
#pragma once

#include "kernels/core/signature.hpp"
#include "kernels/engines/shared/run.hpp"
#include "kernels/engines/shared/selection.hpp"

namespace cuimg::kernels {

struct PointwiseTuning {
    // A block's slot is free the moment its one warp is done. On an H100, 2 and 4 warps are 1 to 2% slower at
    // 8K, and 2 to 7% slower at 1080p.
    static constexpr int warps_per_block = 1;

    // For `fill`. Its blocks of one warp would finish faster than an H100 can start them.
    static constexpr int warps_per_block_without_inputs = 4;

    // A lane's packet of the widest operand. Every pixel size divides 48, and lanes that are an odd number of
    // vectors apart have no bank conflicts in shared memory.
    static constexpr int packet_bytes = 48;
};

inline constexpr int max_planes = 4;

// A row holds `row_elements` pixels, or samples for a functor that is blind to channels.
struct RunGrid {
    u64 row_elements;
    u32 runs_per_row;
    u32 runs;

    CUIMG_FN static RunGrid of(u64 row_elements, u32 height, int run_elements) {
        const auto runs_per_row = static_cast<u32>(divide_rounding_up<u64>(row_elements, run_elements));
        return {row_elements, runs_per_row, runs_per_row * height};
    }
    CUIMG_FN u32 blocks(int warps = PointwiseTuning::warps_per_block) const { return (runs - 1) / warps + 1; }
};

struct Run {
    u32 y;
    u64 first_element;
    int elements;
};

CUIMG_FN Run locate_run(const RunGrid& grid, u32 index, int run_elements) {
    const u32 y = grid.runs_per_row == grid.runs ? 0 : index / grid.runs_per_row;
    const u64 first = static_cast<u64>(index - y * grid.runs_per_row) * run_elements;
    return {y, first, static_cast<int>(lesser<u64>(grid.row_elements - first, run_elements))};
}

// The grid and the inputs come first, so that a warp can start its loads after one miss in the constant
// cache.
struct PointwiseArguments {
    RunGrid grid;
    InputRows inputs[max_planes];
    OutputRows outputs[max_planes];
    Selection selection;
};

// For changing.cuh, where a block takes a run. That is a whole number of a Slot's periods.
inline constexpr int changing_threads = 256;
inline constexpr int changing_run_elements = 2 * Slot::period * changing_threads;

// The most images that a fused kernel loads.
inline constexpr int max_fused_inputs = 8;

// A pixel's column and row in a pipeline's whole image, of which a kernel may have only a strip.
struct PixelPlace {
    int x;
    int y;
};

struct FusedPointwiseArguments {
    RunGrid grid;
    InputRows inputs[max_fused_inputs];
    OutputRows outputs[max_planes];
    PixelPlace origin;  // Of the images' first pixel.
};

// The elements that a lane takes: PointwiseTuning::packet_bytes of the widest operand, or a few more where a
// narrow operand would otherwise not fill whole words.
template <class Out, class... Ins, int... Planes>
CUIMG_FN constexpr int lane_elements(TypeList<Input<Ins, Planes>...> /*inputs*/) {
    int widest = element_bytes<Out>;
    ((widest = greater(widest, element_bytes<Ins>)), ...);
    int count = PointwiseTuning::packet_bytes / widest;
    while (((count * plane_bytes<Out> % word_bytes) + ... + (count * plane_bytes<Ins> % word_bytes)) != 0) {
        ++count;
    }
    return count;
}

template <class Functor>
inline constexpr int elements_per_lane =
    lane_elements<typename Signature<Functor>::Output>(typename Signature<Functor>::Inputs{});

template <class... Inputs>
CUIMG_FN constexpr int block_warps(TypeList<Inputs...> /*inputs*/) {
    return sizeof...(Inputs) > 0 ? PointwiseTuning::warps_per_block
                                 : PointwiseTuning::warps_per_block_without_inputs;
}

template <class Functor>
inline constexpr int warps_per_block = block_warps(typename Signature<Functor>::Inputs{});

// This many pixels of any format fill whole words. A lane that has several formats takes a multiple of it.
inline constexpr int pixel_group = 4;

CUIMG_FN constexpr int whole_groups(int pixels) {
    return greater(pixels / pixel_group, 1) * pixel_group;
}

}  // namespace cuimg::kernels
