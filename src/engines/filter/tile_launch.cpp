#include "src/engines/filter/tile_launch.hpp"

#include <algorithm>
#include <cmath>

namespace cuimg {

namespace {

using kernels::tile_warps;

// Fitted on an H100 to 25 kernels, from 720p to 8K.
struct TileHeightTuning {
    // Taller tiles gain little more on the halo, and overlap their loads and their arithmetic less well. That
    // is with `wanted_blocks` on a multiprocessor. A kernel whose registers allow fewer gets taller tiles in
    // proportion.
    static constexpr int wanted_blocks = 8;
    static constexpr int most_rows_without_halo = 2;
    static constexpr int most_rows_per_halo_row = 16;

    // Shared memory should leave room for this many blocks on a multiprocessor, unless the halo is too large.
    static constexpr int blocks_by_shared_memory = 9;
    static constexpr int wanted_rows_per_halo_row = 9;

    // A block's work besides its rows, counted in rows: setting up, and filling each warp's windows.
    static constexpr int setup_rows = 6;
    static constexpr int rows_per_halo_row = 4;

    // A multiprocessor is not busy while its first blocks load and its last finish.
    static constexpr double idle_blocks = 1.5;
};

constexpr int reserved_shared_bytes = 1024;  // What CUDA itself takes for each block.

int shared_bytes(const TileNeeds& needs, int rows) {
    return needs.memory.bytes(rows) + tile_warps * needs.staging_bytes;
}

int rows_within(const TileNeeds& needs, int bytes) {
    return (bytes - shared_bytes(needs, 0)) / needs.memory.pitch;
}

// Each row of a tile has a thread, for its address and its border.
int most_rows(const TileNeeds& needs) {
    return std::min(rows_within(needs, kernels::max_tile_shared_bytes),
                    kernels::tile_threads - 2 * needs.memory.halo_rows);
}

// A tile's halo must not reach across a second seam.
int least_rows(const TileNeeds& needs) {
    return std::max(needs.seam != 0 ? needs.memory.halo_rows : 0, 1);
}

int most_useful_rows(const TileNeeds& needs, const gpu::Capacity& capacity) {
    using Tuning = TileHeightTuning;
    const int halo = std::max(needs.memory.halo_rows, 1);
    const int blocks = std::min(capacity.blocks, Tuning::wanted_blocks);
    const int share = capacity.shared_bytes / std::min(capacity.blocks, Tuning::blocks_by_shared_memory) -
                      reserved_shared_bytes;
    const int tall_enough = Tuning::most_rows_without_halo +
                            Tuning::most_rows_per_halo_row * halo * Tuning::wanted_blocks / blocks;
    return std::min({std::max(rows_within(needs, share), Tuning::wanted_rows_per_halo_row * halo),
                     tall_enough, most_rows(needs)});
}

// How long the busiest multiprocessor takes, in the time of one row.
double time_of(const TileNeeds& needs, const kernels::TileGrid& grid, RowAlignment alignment,
               const gpu::Capacity& capacity) {
    using Tuning = TileHeightTuning;
    const double room =
        std::min(capacity.blocks,
                 capacity.shared_bytes / (shared_bytes(needs, grid.tile_rows) + reserved_shared_bytes));
    // The short tiles at the bottom count for little, unless the rows are skewed. Then a block at an edge
    // waits for its fringe however few rows it has.
    const double all_blocks = alignment == RowAlignment::skewed ? grid.blocks()
                                                                : static_cast<double>(grid.y.length) /
                                                                      grid.tile_rows * grid.tiles.per_row();
    const double average = all_blocks / capacity.multiprocessors;
    // If the blocks do not all fit beside the previous kernel's, they fill up the multiprocessors that are
    // free first.
    const double blocks = std::max(std::ceil(average), 2 * average > room ? room : 0);
    const int halo = needs.memory.halo_rows;
    return (blocks + Tuning::idle_blocks) *
           (grid.tile_rows + (2 + Tuning::rows_per_halo_row) * halo + Tuning::setup_rows);
}

}  // namespace

bool TileNeeds::fits() const {
    return most_rows(*this) >= least_rows(*this);
}

TileLaunch TileNeeds::launch_for(Size image, RowAlignment alignment, const gpu::Capacity& capacity) const {
    const auto grid_of = [&](int rows) {
        return kernels::TileGrid::of(image.width, image.height, first_tile, std::max(rows, least_rows(*this)),
                                     seam);
    };
    // Only heights at which the warps load equal numbers of rows are tried.
    const int most = most_useful_rows(*this, capacity);
    const int tallest = most - (most + 2 * memory.halo_rows) % tile_warps;
    kernels::TileGrid best = grid_of(tallest);
    double best_time = time_of(*this, best, alignment, capacity);
    for (int rows = tallest - tile_warps; rows >= tile_warps; rows -= tile_warps) {
        const kernels::TileGrid grid = grid_of(rows);
        const double time = time_of(*this, grid, alignment, capacity);
        if (time >= best_time) continue;
        best = grid;
        best_time = time;
    }
    best.early_blocks = capacity.blocks * capacity.multiprocessors;
    return {best, shared_bytes(*this, best.tile_rows)};
}

}  // namespace cuimg
