// The mapping engine. A block makes one cell of the output, and a lane goes down part of one of its columns.
// It reads from a box in shared memory, or else gathers from the image. With a matrix the box is the cell's
// (cell_box.cuh), and with a table each warp has its own (warp_box.cuh).
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/engines/mapping/byte_column.cuh"
#include "kernels/engines/mapping/warp_box.cuh"
#include "kernels/engines/mapping/wide_column.cuh"

namespace cuimg::kernels {

// It limits the kernel's registers. A multiprocessor of sm_75 holds only 1024 threads.
template <class Mapper>
CUIMG_FN constexpr int mapping_blocks_per_multiprocessor() {
#if __CUDA_ARCH__ == 750
    return Mapper::channels == 0 && Mapper::taps == 4 ? 5 : 8;
#else
    if (Mapper::channels == 0) return Mapper::taps == 4 ? 5 : 10;
    return Mapper::taps == 4 ? 10 : 12;
#endif
}

// Where one lane's pixels of a cell come from. Its rows count from the cell's top.
template <bool ByTable>
struct CellLane {
    const MappingArguments& arguments;
    CellMap map;
    int left;
    int top;
    int first_row;
    int end_row;  // At most the output's edge.

    // Its map is that of a table.
    CUIMG_DEVICE explicit CellLane(const MappingArguments& all) : arguments(all), map{} {
        const u32 cell_row = blockIdx.x / all.cells_per_row;
        left = static_cast<int>(blockIdx.x - cell_row * all.cells_per_row) * map_cell_side;
        top = static_cast<int>(cell_row) * map_cell_side;
        first_row = warp_index<mapping_warps>() * rows_per_mapping_lane;
        end_row = lesser(first_row + rows_per_mapping_lane, all.height - top);
    }

    template <int Count>
    CUIMG_DEVICE void find_offsets(int row, SourceOffset (&offsets)[Count]) const {
        if constexpr (ByTable) {
            // Lanes and rows past the output's edge repeat the last entries.
            const int x = left + lesser(lane_index(), arguments.width - 1 - left);
            CUIMG_UNROLL
            for (int i = 0; i < Count; ++i)
                offsets[i] = arguments.offset_in_table(x, top + lesser(row + i, end_row - 1));
        } else {
            const auto find = [&](MapKind kind) CUIMG_ALWAYS_INLINE {
                CUIMG_UNROLL
                for (int i = 0; i < Count; ++i) offsets[i] = map.offset(kind, lane_index(), row + i);
            };
            map.kind == MapKind::affine ? find(MapKind::affine) : find(MapKind::projective);
        }
    }

    CUIMG_DEVICE SourceOffset offset_of(int row) const {
        SourceOffset offsets[1];
        find_offsets(row, offsets);
        return offsets[0];
    }

    // For any cell, be it far.
    CUIMG_DEVICE SourcePosition position_of(int row) const {
        if (!ByTable && map.is_far()) return arguments.position_in_doubles(left + lane_index(), top + row);
        return {map.anchor, offset_of(row)};
    }
};

template <class Mapper>
__global__ void __launch_bounds__(mapping_threads, mapping_blocks_per_multiprocessor<Mapper>())
    matrix_mapping_kernel(const MappingArguments arguments) {
    using Lane = CellLane<false>;
    Lane lane(arguments);
    __shared__ CellPlan shared_plan;
    if (threadIdx.x < warp_size) {
        if (arguments.matrix.stored != nullptr) wait_for_previous_kernel();
        const CellPlan found = plan_cell<Mapper>(arguments, lane.left, lane.top);
        if (threadIdx.x == 0) shared_plan = found;
    }
    __syncthreads();
    const CellPlan plan = shared_plan;
    lane.map = plan.map;
    wait_for_previous_kernel();

    const Conditional<Mapper::channels == 0, WideColumn<Mapper, Lane>, ByteColumn<Mapper, Lane>> column(lane);
    if (plan.way == CellPlan::Way::all_border) return column.fill_with_border();
    const bool has_box = plan.way != CellPlan::Way::gather;
    if constexpr (Mapper::channels == 0) {
        column.sample(has_box, has_box ? load_cell_box<Mapper>(arguments.source, plan) : LoadedBox{});
    } else {
        if (!has_box) return column.gather();
        const LoadedBox box = load_cell_box<Mapper>(arguments.source, plan);
        SourceOffset offsets[rows_per_mapping_lane];
        lane.find_offsets(lane.first_row, offsets);
        column.sample_box(offsets, box);
    }
}

template <class Mapper>
__global__ void __launch_bounds__(mapping_threads, mapping_blocks_per_multiprocessor<Mapper>())
    table_mapping_kernel(const MappingArguments arguments) {
    using Lane = CellLane<true>;
    const Lane lane(arguments);
    wait_for_previous_kernel();
    if (lane.first_row >= lane.end_row) return;

    SourceOffset offsets[rows_per_mapping_lane];
    lane.find_offsets(lane.first_row, offsets);
    LoadedBox box{};
    const bool has_box =
        load_warp_box<Mapper>(arguments, lane.first_row / rows_per_mapping_lane, offsets, box);
    if constexpr (Mapper::channels == 0) {
        WideColumn<Mapper, Lane>(lane).sample(has_box, box);
    } else {
        const ByteColumn<Mapper, Lane> column(lane);
        has_box ? column.sample_box(offsets, box) : column.gather();
    }
}

template <class Mapper>
KernelAddress MappingEngine::address(int channels) {
    if (static_cast<MapKind>(channels) == MapKind::table)
        return CUIMG_KERNEL_ADDRESS(table_mapping_kernel<Mapper>);
    return CUIMG_KERNEL_ADDRESS(matrix_mapping_kernel<Mapper>);
}

}  // namespace cuimg::kernels
