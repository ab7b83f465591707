// Plans a launch of the gather engine.
#pragma once

#include <array>
#include <cstdint>

#include "kernels/functors/parts/warp_methods.hpp"
#include "src/base/call.hpp"
#include "src/runtime/gpu/runtime.hpp"

namespace cuimg {

inline kernels::Bounds bounds_of(Rect rect) {
    return {rect.x, rect.y, rect.x + rect.width, rect.y + rect.height};
}

// The rows of the whole image, of which the view has the part from `origin` on. The other pixels have no
// memory, so their address is worked out as a number.
template <class View>
auto rows_of_whole(const View& view, Offset origin) {
    auto rows = rows_of(view);
    const std::uintptr_t first = reinterpret_cast<std::uintptr_t>(rows.data) - origin.y * rows.pitch -
                                 origin.x * pixel_bytes(view.format());
    rows.data = reinterpret_cast<decltype(rows.data)>(first);  // NOLINT(performance-no-int-to-ptr)
    return rows;
}

// How far the taps of a resampling spread over its input.
struct TapSpread {
    enum class Kind { resize, matrix, table, two_passes };

    Kind kind = Kind::resize;
    // How many input columns and rows one output column moves by, and one output row. A table, a perspective
    // or a stored matrix does not tell.
    bool is_known = true;
    std::array<double, 2> per_column{1, 0};
    std::array<double, 2> per_row{0, 1};
    int taps = 1;                   // Along each axis, beyond those that the scale brings.
    bool reads_all_pixels = false;  // If not, shrinking skips some.
    // A resize in two passes has chosen these itself.
    int patch_rows = 0;
    int warps = 0;
    int box_room = 0;
    int shared_bytes = 0;

    static TapSpread of_resize(Size input, Size output, int taps, bool reads_all_pixels);
    static TapSpread of_matrix(const kernels::GivenOrStored<kernels::MapMatrix>& matrix, int taps);
    static TapSpread of_table(int taps) { return {Kind::table, false, {}, {}, taps}; }
};

// What a launch depends on.
struct GatherJob {
    TapSpread spread;
    int source_pixel_bytes;          // The most that any of the source's images has.
    int pixel_bytes;                 // Of the resampling's images.
    Rect readable;                   // In the resampling's input.
    Rect wanted;                     // In the output.
    Size source;                     // The whole size of the source's images.
    int longest_side;                // Of all the images, with those between the steps.
    std::uint64_t source_alignment;  // The bits of the addresses and pitches of its images, joined by OR.
    Offset source_halo{};            // What a quad of the source reads beside its own pixels.
    bool transposes_before = false;
    bool transposes_after = false;
    bool has_moves_after = false;
    bool source_has_steps = false;
    bool sink_has_loads = false;  // Whether a step before the sink reads an image of the output's size.

    bool is_turned() const { return transposes_before != transposes_after; }
    bool is_aligned() const { return source_alignment % kernels::vector_bytes == 0; }
};

// Fills in the arguments' grid and limits. `capacity` is for blocks of kernels::most_gather_threads.
gpu::Launch plan_gather(const GatherJob& job, const gpu::Capacity& capacity,
                        kernels::GatherArguments& arguments, const void* settings);

}  // namespace cuimg
