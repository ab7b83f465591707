// The mapping engine. A block makes one cell of the output, and a lane goes down part of one of its columns.
// It reads from the cell's box (see cell_box.cuh), or else gathers from the image.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/engines/mapping/byte_taps.cuh"
#include "kernels/engines/mapping/cell_box.cuh"
#include "kernels/engines/shared/pixel_column.cuh"

namespace cuimg::kernels {

// It limits the kernel's registers. A multiprocessor of sm_75 holds only 1024 threads.
#if __CUDA_ARCH__ == 750
inline constexpr int mapping_blocks_per_multiprocessor = 8;
#else
inline constexpr int mapping_blocks_per_multiprocessor = 10;
#endif

// Where one lane's pixels of a cell come from. Its rows count from the cell's top.
struct CellLane {
    const MappingArguments& arguments;
    const CellMap& map;
    int left;
    int top;
    int first_row;
    int end_row;  // At most the output's edge.

    template <int Count>
    CUIMG_DEVICE void find_offsets_by_matrix(int row, SourceOffset (&offsets)[Count]) const {
        const auto find = [&](MapKind kind) CUIMG_ALWAYS_INLINE {
            CUIMG_UNROLL
            for (int i = 0; i < Count; ++i) offsets[i] = map.offset(kind, lane_index(), row + i);
        };
        arguments.kind == MapKind::affine ? find(MapKind::affine) : find(MapKind::projective);
    }

    // Lanes and rows past the output's edge repeat a table's last entries.
    template <int Count>
    CUIMG_DEVICE void find_offsets(int row, SourceOffset (&offsets)[Count]) const {
        if (arguments.kind != MapKind::table) return find_offsets_by_matrix(row, offsets);
        const int x = left + lesser(lane_index(), arguments.width - 1 - left);
        CUIMG_UNROLL
        for (int i = 0; i < Count; ++i)
            offsets[i] = arguments.offset_in_table(x, top + lesser(row + i, end_row - 1));
    }

    CUIMG_DEVICE SourceOffset offset_of(int row) const {
        SourceOffset offsets[1];
        find_offsets(row, offsets);
        return offsets[0];
    }
};

// For samples wider than a byte.
template <class Mapper>
CUIMG_DEVICE void gather_samples(const CellLane& lane) {
    const MappedImage& image = lane.arguments.source;
    if (lane_index() >= lane.arguments.width - lane.left) return;
    const InnerOffsets inner(image, lane.map.anchor);
    CUIMG_KEEP_ROLLED
    for (int row = lane.first_row; row < lane.end_row; ++row) {
        auto* pixel = reinterpret_cast<typename Mapper::Sample*>(lane.arguments.output.row(lane.top + row)) +
                      s64{lane.left + lane_index()} * image.channels;
        const SourceOffset offset = lane.offset_of(row);
        inner.has(offset) ? Mapper::from_inside(image, lane.map.anchor, offset, pixel)
                          : Mapper::from_anywhere(image, lane.map.anchor, offset, pixel);
    }
}

template <class Mapper>
class ByteCellColumn {
    using Position = typename Mapper::Position;
    static constexpr int channels = Mapper::channels;
    static constexpr int taps = Mapper::taps;
    using Rows = TapRow<taps, channels>[taps];

public:
    CUIMG_DEVICE explicit ByteCellColumn(const CellLane& lane)
        : lane_(lane), target_(lane.arguments.output, lane.left, lane.arguments.width) {}

    // With `InWords`, the stride is whole words, so a pixel's rows of taps are all misaligned alike.
    template <bool InWords>
    CUIMG_DEVICE void sample_box(const SourceOffset (&offsets)[rows_per_mapping_lane], const u8* box,
                                 int anchor_offset, int stride) const {
        u32 pixels[rows_per_mapping_lane];
        CUIMG_UNROLL
        for (int i = 0; i < rows_per_mapping_lane; ++i) {
            const Position position(offsets[i]);
            const u32 column_and_row = __byte_perm(position.x, position.y, 0x7632);
            const int first =
                signed_dot_with_byte_pair(column_and_row, channels | stride << 8, 0, anchor_offset);
            Rows rows;
            CUIMG_UNROLL
            for (int j = 0; j < taps; ++j) {
                const int byte = first + j * stride;
                rows[j] = InWords
                              ? load_tap_row<taps, channels>(box + (first & -word_bytes) + j * stride, first)
                              : load_tap_row<taps, channels>(box + (byte & -word_bytes), byte);
            }
            pixels[i] = pixel_of_rows<channels>(position.weights(), rows);
        }
        store(lane_.first_row, pixels);
    }

    CUIMG_DEVICE void gather() const {
        constexpr int at_once = taps == 4 ? 2 : 4;
        const InnerOffsets inner(lane_.arguments.source, lane_.map.anchor);
        CUIMG_KEEP_ROLLED
        for (int row = lane_.first_row; row < lane_.end_row; row += at_once) {
            SourceOffset offsets[at_once];
            lane_.find_offsets(row, offsets);
            bool are_inside = true;
            CUIMG_UNROLL
            for (int i = 0; i < at_once; ++i) are_inside &= inner.has(offsets[i]);
            __all_sync(~0U, are_inside) ? gather_inside(row, offsets)
                                        : gather_anywhere(row, lesser(row + at_once, lane_.end_row));
        }
    }

    CUIMG_DEVICE void fill_with_border() const {
        u32 samples[channels];
        CUIMG_UNROLL
        for (int c = 0; c < channels; ++c) samples[c] = lane_.arguments.source.border_bits[c];
        CUIMG_KEEP_ROLLED
        for (int row = lane_.first_row; row < lane_.end_row; ++row)
            target_.store(lane_.top + row, pixel_word(samples));
    }

private:
    template <int Count>
    CUIMG_DEVICE void gather_inside(int row, const SourceOffset (&offsets)[Count]) const {
        const InputRows& image = lane_.arguments.source.rows;
        const Anchor anchor = lane_.map.anchor;
        u32 pixels[Count];
        CUIMG_UNROLL
        for (int i = 0; i < Count; ++i) {
            const Position position(offsets[i]);
            const u8* first = image.row(static_cast<u32>(anchor.y + position.row())) +
                              u64{static_cast<u32>(anchor.x + position.column())} * channels;
            Rows rows;
            CUIMG_UNROLL
            for (int j = 0; j < taps; ++j, first += image.pitch) {
                const int skew = misalignment(first) % word_bytes;
                rows[j] = load_tap_row<taps, channels>(first - skew, skew);
            }
            pixels[i] = pixel_of_rows<channels>(position.weights(), rows);
        }
        store(row, pixels);
    }

    CUIMG_DEVICE void gather_anywhere(int first_row, int end_row) const {
        CUIMG_KEEP_ROLLED
        for (int row = first_row; row < end_row; ++row) {
            u8 pixel[channels];
            Mapper::from_anywhere(lane_.arguments.source, lane_.map.anchor, lane_.offset_of(row), pixel);
            u32 samples[channels];
            CUIMG_UNROLL
            for (int c = 0; c < channels; ++c) samples[c] = pixel[c];
            target_.store(lane_.top + row, pixel_word(samples));
        }
    }

    template <int Count>
    CUIMG_DEVICE void store(int row, const u32 (&pixels)[Count]) const {
        target_.store(lane_.top + row, pixels, lane_.end_row - row);
    }

    const CellLane& lane_;
    PixelColumn<channels> target_;
};

template <class Mapper>
__global__ void __launch_bounds__(mapping_threads, mapping_blocks_per_multiprocessor)
    mapping_kernel(const MappingArguments arguments) {
    const MappedPiece piece = mapped_piece(arguments.kind);
    const u32 block_row = blockIdx.x / arguments.blocks_per_row;
    auto left = static_cast<int>(blockIdx.x - block_row * arguments.blocks_per_row) * piece.columns;
    const auto top = static_cast<int>(block_row) * piece.rows;
    CellPlan plan{};
    if (arguments.kind != MapKind::table) {
        __shared__ CellPlan shared_plan;
        if (threadIdx.x < warp_size) {
            const CellPlan found = plan_cell<Mapper>(arguments, left, top);
            if (threadIdx.x == 0) shared_plan = found;
        }
        __syncthreads();
        plan = shared_plan;
    }
    const int warp = warp_index<mapping_warps>();
    const bool are_side_by_side = arguments.kind == MapKind::table;
    if (are_side_by_side && warp * warp_size >= arguments.width - left) return wait_for_previous_kernel();
    left += are_side_by_side ? warp * warp_size : 0;
    const int first_row = are_side_by_side ? 0 : warp * rows_per_mapping_lane;
    const CellLane lane{arguments, plan.map,
                        left,      top,
                        first_row, lesser(first_row + rows_per_mapping_lane, arguments.height - top)};
    wait_for_previous_kernel();

    if constexpr (Mapper::channels == 0) {
        gather_samples<Mapper>(lane);
    } else {
        const ByteCellColumn<Mapper> column(lane);
        if (plan.way == CellPlan::Way::gather) return column.gather();
        if (plan.way == CellPlan::Way::all_border) return column.fill_with_border();
        u8* const box = shared_byte(0);
        const int anchor_offset = load_box<Mapper::channels>(arguments.source, plan, box);
        SourceOffset offsets[rows_per_mapping_lane];
        lane.find_offsets_by_matrix(first_row, offsets);
        plan.stride % word_bytes == 0
            ? column.template sample_box<true>(offsets, box, anchor_offset, plan.stride)
            : column.template sample_box<false>(offsets, box, anchor_offset, plan.stride);
    }
}

template <class Mapper>
KernelAddress MappingEngine::address(int /*channels*/) {
    return reinterpret_cast<KernelAddress>(&mapping_kernel<Mapper>);
}

}  // namespace cuimg::kernels
