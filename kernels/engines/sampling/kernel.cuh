// The sampling engine. A lane goes down one column of the output. Its loads are gathered through the L1
// cache, as a resize may skip most of its source.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/engines/sampling/layout.hpp"
#include "kernels/engines/sampling/rgb_bilinear.cuh"

namespace cuimg::kernels {

// The compiler cannot move a load past a store, so `AtOnce` rows are all read before any is written.
template <int AtOnce, class Place, class Read, class Write>
CUIMG_DEVICE void make_rows(const Place* rows, int count, const Read& read, const Write& write) {
    CUIMG_KEEP_ROLLED
    for (int first = 0; first < count; first += AtOnce) {
        Place places[AtOnce];
        decltype(read(*rows)) pixels[AtOnce];
        CUIMG_UNROLL
        for (int i = 0; i < AtOnce; ++i) {
            places[i] = rows[first + i];
            pixels[i] = read(places[i]);
        }
        CUIMG_UNROLL
        for (int i = 0; i < AtOnce; ++i) {
            if (first + i < count) write(places[i], pixels[i]);
        }
    }
}

template <class Sampler>
__global__ void __launch_bounds__(SamplingTuning::warps_per_block* warp_size)
    sampling_kernel(const PatchGrid grid, const Sampler sampler) {
    using Tuning = SamplingTuning;
    using Place = decltype(sampler.plane(0).column(0));
    __shared__ Patch patch;
    __shared__ Place columns[Tuning::patch_width];
    __shared__ Place rows[Tuning::tall_patch_height];

    // Working out taps costs as much as a few pixels, so a block does it once for each column and row. Those
    // past the output's edge repeat the last.
    const int warp = warp_index<Tuning::warps_per_block>();
    const bool finds_columns = warp < Tuning::warps_across;
    const bool finds_rows = warp == Tuning::warps_per_block - 1;
    if (finds_columns || finds_rows) {
        const Patch found = grid.patch(blockIdx.x);
        const auto& plane = sampler.plane(found.plane);
        if (finds_columns)
            columns[threadIdx.x] = plane.column(lesser<u32>(found.x + threadIdx.x, grid.width - 1));
        if (finds_rows)
            rows[lane_index()] =
                plane.row(lesser<u32>(static_cast<u32>(found.y) + lane_index(), grid.height - 1));
        if (threadIdx.x == 0) patch = found;
    }
    __syncthreads();

    const int left = static_cast<int>(threadIdx.x % Tuning::patch_width);
    const int rows_per_warp = static_cast<int>(static_cast<u32>(grid.patch_height) / Tuning::warps_down);
    const int top = warp / Tuning::warps_across * rows_per_warp;
    const int row_count = lesser(grid.height - patch.y - top, rows_per_warp);
    const auto& plane = sampler.plane(from_lane(patch.plane, 0));
    const Place column = columns[left];
    wait_for_previous_kernel();
    if constexpr (is_same<Sampler, RgbBilinear>) {
        static_assert(Tuning::warps_across == 1);
        if (__all_sync(~0U, RgbBilinearColumn::suits(sampler, column))) {
            const RgbBilinearColumn words(sampler, column, patch.x);
            return make_rows<Sampler::rows_at_once>(
                rows + top, row_count, [&](const Place& row) { return words.read(row); },
                [&](const Place& row, const auto& taps) { words.write(row, taps); });
        }
    }
    if (left >= grid.width - patch.x || row_count <= 0) return;
    plane.with_reader(patch.y + top, row_count, [&](const auto& read) {
        make_rows<Sampler::rows_at_once>(
            rows + top, row_count, [&](const Place& row) { return read(column, row); },
            [&](const Place& row, const auto& pixel) { plane.write(column, row, pixel); });
    });
}

template <class Sampler>
KernelAddress SamplingEngine::address(int /*channels*/) {
    return CUIMG_KERNEL_ADDRESS(sampling_kernel<Sampler>);
}

}  // namespace cuimg::kernels
