// The mapping engine. A block makes one cell of the output, and a lane goes down part of one of its columns.
//
// For bytes, a turned cell's rows would each touch many lines of the L1 cache. So the *box* around all that
// the cell reads is first copied to shared memory, if it is small and inside the image. Otherwise, and for
// wider samples, the lanes gather.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/engines/mapping/byte_taps.cuh"
#include "kernels/engines/shared/staged_rows.cuh"

namespace cuimg::kernels {

inline constexpr int mapping_threads = mapping_warps * warp_size;
inline constexpr int rows_per_mapping_lane = map_cell_side / mapping_warps;

// Enough for a turn by any angle, at the same scale.
template <int Channels>
inline constexpr int most_box_bytes = 50 * round_up(50 * Channels + 3 * vector_bytes, vector_bytes);

// What one warp works out for its block.
struct CellPlan {
    enum class Way { gather, from_box, all_border };

    CellMap map;
    Way way;
    Anchor corner;  // The box's top left pixel, from the anchor.
    int row_bytes;
    int rows;
    int stride;  // In shared memory. It is congruent to the pitch, so each row keeps its misalignment there.
};

template <class Mapper>
CUIMG_DEVICE CellPlan plan_cell(const MappingArguments& arguments, int left, int top) {
    CellPlan plan{arguments.cell_map(left, top), CellPlan::Way::gather};
    if (arguments.kind == MapKind::table || Mapper::channels == 0) return plan;

    // Far from a horizon, the cell's source lies between its corners'. Four neighbouring lanes each take one.
    const int column = lane_index() % 2 * (map_cell_side - 1);
    const int row = lane_index() / 2 % 2 * (map_cell_side - 1);
    const SourceOffset corner = plan.map.offset(arguments.kind, column, row);
    constexpr float far = 30000 * units_per_pixel;
    const bool is_near =
        absolute(corner.x) < far && absolute(corner.y) < far &&
        absolute(CellMap::at(plan.map.w, column, row) - plan.map.w[2]) < 0.5F * absolute(plan.map.w[2]);
    if (!__all_sync(~0U, is_near)) return plan;

    const auto among_corners = [](int value, const auto& choose) {
        value = choose(value, __shfl_xor_sync(~0U, value, 1));
        return choose(value, __shfl_xor_sync(~0U, value, 2));
    };
    constexpr int slack =
        1 << (position_bits - 4);  // For the rounding errors of the pixels between the corners.
    const auto first_of = [&](int units) {
        return (among_corners(units, [](int a, int b) { return lesser(a, b); }) - slack) >> position_bits;
    };
    const auto end_of = [&](int units) {
        return ((among_corners(units, [](int a, int b) { return greater(a, b); }) + slack) >> position_bits) +
               Mapper::taps;
    };
    const typename Mapper::Position position(corner);
    plan.corner = {first_of(position.x), first_of(position.y)};
    const Anchor end{end_of(position.x), end_of(position.y)};
    plan.row_bytes = (end.x - plan.corner.x) * Mapper::channels;
    plan.rows = end.y - plan.corner.y;
    // An odd number of vectors spreads a column over the banks.
    plan.stride = (round_up(plan.row_bytes + vector_bytes, vector_bytes) | vector_bytes) +
                  static_cast<int>(arguments.source.rows.pitch % vector_bytes);

    const MappedImage& image = arguments.source;
    const Anchor anchor = plan.map.anchor;
    constexpr int margin =
        vector_bytes / greater(Mapper::channels, 1) + 1;  // The box is copied in aligned vectors.
    const bool is_inside = anchor.x + plan.corner.x >= margin && anchor.x + end.x <= image.width - margin &&
                           anchor.y + plan.corner.y >= 0 && anchor.y + end.y <= image.height;
    const bool is_outside = anchor.x + end.x <= 0 || anchor.x + plan.corner.x >= image.width ||
                            anchor.y + end.y <= 0 || anchor.y + plan.corner.y >= image.height;
    const bool fits =
        plan.row_bytes <= 15 * vector_bytes && plan.rows * plan.stride <= most_box_bytes<Mapper::channels>;
    if (is_inside && fits) plan.way = CellPlan::Way::from_box;
    if (is_outside && image.rule == BorderRule::constant) plan.way = CellPlan::Way::all_border;
    return plan;
}

// Returns the offset in `box` that the anchor would have. Sixteen threads take a row.
template <int Channels>
CUIMG_DEVICE int copy_box(const MappedImage& image, const CellPlan& plan, u8* box) {
    constexpr int threads_per_row = 16;
    constexpr int rows_at_once = mapping_threads / threads_per_row;
    const u8* first =
        image.rows.row(plan.map.anchor.y + plan.corner.y) + s64{plan.map.anchor.x + plan.corner.x} * Channels;
    const int first_row = static_cast<int>(threadIdx.x / threads_per_row);
    const int vector = static_cast<int>(threadIdx.x % threads_per_row) * vector_bytes;
    const u8* from = first + first_row * image.rows.pitch;
    SharedAddress to = shared_address(box) + (misalignment(first) + first_row * plan.stride);
    CUIMG_KEEP_ROLLED
    for (int row = first_row; row < plan.rows; row += rows_at_once) {
        const int offset = vector - misalignment(from);
        if (offset < plan.row_bytes) start_vector_copy(to + offset, from + offset);
        from += rows_at_once * image.rows.pitch;
        to = to + rows_at_once * plan.stride;
    }
    finish_vector_copies();
    __syncthreads();
    return misalignment(first) - plan.corner.y * plan.stride - plan.corner.x * Channels;
}

template <class Mapper>
CUIMG_OUT_OF_LINE void map_from_anywhere(const MappedImage image, Anchor anchor, SourceOffset offset,
                                         typename Mapper::Sample* pixel) {
    Mapper::from_anywhere(image, anchor, offset, pixel);
}

// One lane's pixels of a cell.
template <class Mapper>
class CellColumn {
    using T = typename Mapper::Sample;
    using Position = typename Mapper::Position;
    static constexpr int channels = Mapper::channels;
    static constexpr int taps = Mapper::taps;

public:
    CUIMG_DEVICE CellColumn(const MappingArguments& arguments, const CellPlan& plan, int left, int top)
        : arguments_(arguments),
          plan_(plan),
          left_(left),
          top_(top),
          first_row_(warp_index<mapping_warps>() * rows_per_mapping_lane) {}

    // For wider samples, straight into the output.
    CUIMG_DEVICE void gather_samples() const {
        if (lane_index() >= arguments_.width - left_) return;
        const InnerOffsets inner(arguments_.source, plan_.map.anchor);
        CUIMG_KEEP_ROLLED
        for (int row = first_row_; row < lesser(first_row_ + rows_per_mapping_lane, arguments_.height - top_);
             ++row) {
            T* pixel = reinterpret_cast<T*>(arguments_.output.row(top_ + row)) +
                       s64{left_ + lane_index()} * arguments_.source.channels;
            const SourceOffset offset = offset_of(row);
            inner.has(offset) ? Mapper::from_inside(arguments_.source, plan_.map.anchor, offset, pixel)
                              : Mapper::from_anywhere(arguments_.source, plan_.map.anchor, offset, pixel);
        }
    }

    // The rest are for bytes. They fill the whole cell in `staged`, even past the output's edge.

    template <MapKind Kind>
    CUIMG_DEVICE void sample_box(const u8* box, int anchor_offset, u8* staged) const {
        CUIMG_UNROLL
        for (int i = 0; i < rows_per_mapping_lane; ++i) {
            const Position position(plan_.map.offset(Kind, lane_index(), first_row_ + i));
            const int first = anchor_offset + position.row() * plan_.stride + position.column() * channels;
            Rows rows;
            CUIMG_UNROLL
            for (int j = 0; j < taps; ++j) {
                const int byte = first + j * plan_.stride;
                rows[j] = load_tap_row<taps, channels>(box + (byte & -word_bytes), byte);
            }
            put(position, rows, pixel_in(staged, first_row_ + i));
        }
    }

    CUIMG_DEVICE void gather_bytes(u8* staged) const {
        constexpr int at_once = taps == 4 ? 2 : 4;
        const MappedImage& image = arguments_.source;
        const Anchor anchor = plan_.map.anchor;
        const InnerOffsets inner(image, anchor);
        CUIMG_KEEP_ROLLED
        for (int row = first_row_; row < first_row_ + rows_per_mapping_lane; row += at_once) {
            SourceOffset offsets[at_once];
            bool are_inside = true;
            CUIMG_UNROLL
            for (int i = 0; i < at_once; ++i) offsets[i] = offset_of(row + i);
            CUIMG_UNROLL
            for (int i = 0; i < at_once; ++i) are_inside = are_inside && inner.has(offsets[i]);
            if (!__all_sync(~0U, are_inside)) {
                CUIMG_UNROLL
                for (int i = 0; i < at_once; ++i)
                    map_from_anywhere<Mapper>(image, anchor, offsets[i], pixel_in(staged, row + i));
                continue;
            }
            Rows rows[at_once];
            CUIMG_UNROLL
            for (int i = 0; i < at_once * taps; ++i) {
                const Position position(offsets[i / taps]);
                const u8* first = image.rows.row(static_cast<u32>(anchor.y + position.row() + i % taps)) +
                                  u64{static_cast<u32>(anchor.x + position.column())} * channels;
                const int skew = misalignment(first) % word_bytes;
                rows[i / taps][i % taps] = load_tap_row<taps, channels>(first - skew, skew);
            }
            CUIMG_UNROLL
            for (int i = 0; i < at_once; ++i) put(Position(offsets[i]), rows[i], pixel_in(staged, row + i));
        }
    }

    CUIMG_DEVICE void fill_with_border(u8* staged) const {
        CUIMG_UNROLL
        for (int i = 0; i < rows_per_mapping_lane * channels; ++i)
            pixel_in(staged, first_row_ + i / channels)[i % channels] =
                static_cast<u8>(arguments_.source.border_bits[i % channels]);
    }

private:
    using Rows = TapRow<taps, greater(channels, 1)>[taps];

    CUIMG_DEVICE SourceOffset offset_of(int row) const {
        if (arguments_.kind != MapKind::table) return plan_.map.offset(arguments_.kind, lane_index(), row);
        return arguments_.offset_in_table(left_ + lesser(lane_index(), arguments_.width - 1 - left_),
                                          top_ + lesser(row, arguments_.height - 1 - top_));
    }

    CUIMG_DEVICE static u8* pixel_in(u8* staged, int row) {
        return staged + (row * map_cell_side + lane_index()) * channels;
    }

    CUIMG_DEVICE static void put(const Position& position, const Rows& rows, u8* pixel) {
        const auto weights = position.weights();
        CUIMG_UNROLL
        for (int c = 0; c < channels; ++c) pixel[c] = byte_of_rows<channels>(weights, rows, c);
    }

    const MappingArguments& arguments_;
    const CellPlan& plan_;
    int left_;
    int top_;
    int first_row_;
};

template <class Mapper>
__global__ void __launch_bounds__(mapping_threads) mapping_kernel(const MappingArguments arguments) {
    constexpr int channels = Mapper::channels;
    const u32 cell_row = blockIdx.x / arguments.cells_per_row;
    const auto left = static_cast<int>(blockIdx.x - cell_row * arguments.cells_per_row) * map_cell_side;
    const auto top = static_cast<int>(cell_row) * map_cell_side;
    __shared__ CellPlan shared_plan;
    if (threadIdx.x < warp_size) {
        const CellPlan found = plan_cell<Mapper>(arguments, left, top);
        if (threadIdx.x == 0) shared_plan = found;
    }
    __syncthreads();
    const CellPlan plan = shared_plan;
    const CellColumn<Mapper> column(arguments, plan, left, top);
    wait_for_previous_kernel();

    if constexpr (channels == 0) {
        column.gather_samples();
    } else {
        constexpr int row_bytes = map_cell_side * channels;
        // Each has room for its misalignment, and for the word that a load reads past its end.
        __shared__ Vector box_memory[most_box_bytes<channels> / vector_bytes + 2];
        __shared__ Vector staged_memory[map_cell_side * row_bytes / vector_bytes + 1];
        auto* const box = reinterpret_cast<u8*>(box_memory);
        auto* const staged = reinterpret_cast<u8*>(staged_memory);
        if (plan.way == CellPlan::Way::from_box) {
            const int anchor_offset = copy_box<channels>(arguments.source, plan, box);
            arguments.kind == MapKind::affine
                ? column.template sample_box<MapKind::affine>(box, anchor_offset, staged)
                : column.template sample_box<MapKind::projective>(box, anchor_offset, staged);
        } else if (plan.way == CellPlan::Way::all_border) {
            column.fill_with_border(staged);
        } else {
            column.gather_bytes(staged);
        }
        __syncthreads();
        write_staged_rows<mapping_threads, row_bytes, row_bytes>(
            staged, lesser(arguments.height - top, map_cell_side),
            lesser(arguments.width - left, map_cell_side) * channels, [&](int row) {
                return arguments.output.row(static_cast<u32>(top + row)) + s64{left} * channels;
            });
    }
}

template <class Mapper>
KernelAddress MappingEngine::address(int /*channels*/) {
    return reinterpret_cast<KernelAddress>(&mapping_kernel<Mapper>);
}

}  // namespace cuimg::kernels
