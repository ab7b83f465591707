// How the pointwise engine deals an image out to warps.
#pragma once

#include "kernels/layout/run.hpp"
#include "kernels/layout/selection.hpp"
#include "kernels/layout/signature.hpp"

namespace cuimg::kernels {

struct PointwiseTuning {
    static constexpr int warps_per_block = 4;

    // What a lane takes of the widest operand. Every pixel size divides 48, and a stride of an odd number of
    // vectors has no bank conflicts.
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
    CUIMG_FN u32 blocks() const { return (runs - 1) / PointwiseTuning::warps_per_block + 1; }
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

struct PointwiseArguments {
    InputRows inputs[max_planes];
    OutputRows outputs[max_planes];
    Selection selection;
    RunGrid grid;
};

// The bytes of one element in each of its planes.
template <class Element>
inline constexpr int plane_bytes = size_of<Element> / Storage<Element>::planes;

// The elements that a lane takes: PointwiseTuning::packet_bytes of the widest operand, or a few more where a
// narrow operand would otherwise not fill whole words.
template <class Out, class... Ins, int... Planes>
CUIMG_FN constexpr int lane_elements(TypeList<Input<Ins, Planes>...> /*inputs*/) {
    int widest = size_of<Out>;
    ((widest = greater(widest, size_of<Ins>)), ...);
    int count = PointwiseTuning::packet_bytes / widest;
    while (((count * plane_bytes<Out> % word_bytes) + ... + (count * plane_bytes<Ins> % word_bytes)) != 0)
        ++count;
    return count;
}

template <class Functor>
inline constexpr int elements_per_lane =
    lane_elements<typename Signature<Functor>::Output>(typename Signature<Functor>::Inputs{});

}  // namespace cuimg::kernels
