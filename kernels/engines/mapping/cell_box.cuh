// A turned cell's rows would each touch many lines of the L1 cache, and a lane would wait for memory at each
// of its pixels. So the box around all that a cell reads is first put in shared memory, if it is small.
#pragma once

#include "kernels/engines/mapping/layout.hpp"
#include "kernels/engines/shared/box_copy.cuh"

namespace cuimg::kernels {

inline constexpr int mapping_threads = mapping_warps * warp_size;

// A box in the block's shared memory.
struct LoadedBox {
    int anchor_offset;  // Where the anchor's pixel would be.
    int stride;
    bool crosses_an_edge;
};

// For bytes, a dot product works out a tap's address, and takes the stride as a byte.
template <class Mapper>
CUIMG_DEVICE bool box_fits(const MappingArguments& arguments, int rows, int stride) {
    const int most_stride = Mapper::channels == 0 ? arguments.box_room : highest<u8>;
    return stride <= most_stride && box_bytes(rows, stride) <= arguments.box_room;
}

// What one warp works out for its block.
struct CellPlan {
    enum class Way { gather, inner_box, bordered_box, all_border };

    CellMap map;
    Way way;
    Anchor corner;  // The box's top left pixel, from the anchor.
    int columns;
    int rows;
    int stride;
};

// For a matrix, not a table.
template <class Mapper>
CUIMG_DEVICE CellPlan plan_cell(const MappingArguments& arguments, int left, int top) {
    CellPlan plan{arguments.cell_map(left, top), CellPlan::Way::gather};

    // Four neighbouring lanes each take a corner.
    const auto is_within = [&](float pixels) {
        return __all_sync(~0U, plan.map.has_corner_within(lane_index(), pixels));
    };
    const SourceOffset corner = plan.map.corner_offset(lane_index());
    const bool is_precise = is_within(precise_reach<typename Mapper::Sample>);
    constexpr float most_in_fixed_point = 30000;
    const bool has_box = is_precise || is_within(most_in_fixed_point);
    if (!is_precise) plan.map.mark_as_far();
    if (!has_box) return plan;

    const auto among_corners = [](int value, const auto& choose) {
        value = choose(value, __shfl_xor_sync(~0U, value, 1));
        return choose(value, __shfl_xor_sync(~0U, value, 2));
    };
    // For the rounding errors of the pixels between the corners.
    constexpr int slack = 1 << (position_bits - 4);
    const auto first_of = [&](int units) {
        return (among_corners(units, [](int a, int b) { return lesser(a, b); }) - slack) >> position_bits;
    };
    const auto end_of = [&](int units) {
        return ((among_corners(units, [](int a, int b) { return greater(a, b); }) + slack) >> position_bits) +
               Mapper::taps;
    };
    const MappedImage& image = arguments.source;
    const typename Mapper::Position position(corner);
    plan.corner = {first_of(position.x), first_of(position.y)};
    plan.columns = end_of(position.x) - plan.corner.x;
    plan.rows = end_of(position.y) - plan.corner.y;
    plan.stride = box_stride(plan.columns * Mapper::pixel_bytes_of(image), image.rows.pitch);

    const Anchor first{plan.map.anchor.x + plan.corner.x, plan.map.anchor.y + plan.corner.y};
    const Anchor end{first.x + plan.columns, first.y + plan.rows};
    const bool is_inside = first.x >= 0 && end.x <= image.width && first.y >= 0 && end.y <= image.height;
    const bool is_outside = end.x <= 0 || first.x >= image.width || end.y <= 0 || first.y >= image.height;
    // A thread finds each row of a bordered box.
    if (is_precise && plan.rows <= mapping_threads && box_fits<Mapper>(arguments, plan.rows, plan.stride))
        plan.way = is_inside ? CellPlan::Way::inner_box : CellPlan::Way::bordered_box;
    if (is_outside && image.rule == BorderRule::constant) plan.way = CellPlan::Way::all_border;
    return plan;
}

// For a box that crosses the image's edge. A thread takes one element of a few rows: a pixel of bytes, or a
// wider sample.
template <class Mapper>
CUIMG_DEVICE void fill_bordered_box(const MappedImage& image, const CellPlan& plan) {
    using T = typename Mapper::Sample;
    constexpr int samples = greater(Mapper::channels, 1);
    constexpr int threads_per_row = 64;
    constexpr int at_once = 8;
    const int channels = Mapper::channels_of(image);
    __shared__ int source_rows[mapping_threads];
    source_rows[threadIdx.x] =
        far_border_index(s64{plan.map.anchor.y} + plan.corner.y + threadIdx.x, image.height, image.rule);
    __syncthreads();
    CUIMG_KEEP_ROLLED
    for (int element = threadIdx.x % threads_per_row; element < plan.columns * (channels / samples);
         element += threads_per_row) {
        const SamplePlace place = place_of_sample(element, channels / samples);
        const int x =
            far_border_index(s64{plan.map.anchor.x} + plan.corner.x + place.x, image.width, image.rule);
        CUIMG_KEEP_ROLLED
        for (int first = threadIdx.x / threads_per_row * at_once; first < plan.rows;
             first += mapping_threads / threads_per_row * at_once) {
            u32 bits[at_once][samples];
            CUIMG_UNROLL
            for (int i = 0; i < at_once; ++i) {
                const int y = source_rows[first + i];
                const T* const from =
                    reinterpret_cast<const T*>(image.rows.row(static_cast<u32>(greater(y, 0)))) +
                    s64{greater(x, 0)} * channels + place.channel;
                CUIMG_UNROLL
                for (int c = 0; c < samples; ++c)
                    bits[i][c] =
                        to_bits(x == outside || y == outside ? image.border<T>(place.channel + c) : from[c]);
            }
            CUIMG_UNROLL
            for (int i = 0; i < at_once * samples; ++i) {
                const int row = first + i / samples;
                if (row < plan.rows)
                    store(shared_byte(row * plan.stride + (element * samples + i % samples) * size_of<T>),
                          from_bits<T>(bits[i / samples][i % samples]));
            }
        }
    }
}

template <class Mapper>
CUIMG_DEVICE LoadedBox load_cell_box(const MappedImage& image, const CellPlan& plan) {
    const int pixel_bytes = Mapper::pixel_bytes_of(image);
    int corner = 0;
    if (plan.way == CellPlan::Way::inner_box) {
        const SourceBox source{image.rows,
                               s64{image.width} * pixel_bytes,
                               s64{plan.map.anchor.x + plan.corner.x} * pixel_bytes,
                               plan.columns * pixel_bytes,
                               static_cast<u32>(plan.map.anchor.y + plan.corner.y),
                               plan.rows};
        corner = start_box_copy<mapping_threads>(source, plan.stride, shared_byte(0));
        finish_vector_copies();
    } else {
        fill_bordered_box<Mapper>(image, plan);
    }
    __syncthreads();
    return {corner - plan.corner.y * plan.stride - plan.corner.x * pixel_bytes, plan.stride,
            plan.way == CellPlan::Way::bordered_box};
}

}  // namespace cuimg::kernels
