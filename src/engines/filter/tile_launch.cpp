#include "src/engines/filter/tile_launch.hpp"

#include <algorithm>

namespace cuimg {

int tune_warps = 0;
int tune_rows = 0;

namespace {

int shared_bytes(const TileNeeds& needs, int rows, int warps) {
    return needs.tiles.at(rows) + warps * kernels::staging_bytes(needs.output_packet_bytes);
}

// Every row of a tile needs a thread to fetch its fringe.
int most_rows(const TileNeeds& needs, int warps) {
    return std::min((kernels::max_tile_shared_bytes - shared_bytes(needs, 0, warps)) / needs.tiles.per_row,
                    warps * kernels::warp_size - 2 * needs.first_tile.halo.rows);
}

// A tile's halo must not reach across a second seam.
int least_rows(const TileNeeds& needs) {
    return needs.seam != 0 ? needs.first_tile.halo.rows : 1;
}

}  // namespace

bool TileNeeds::fits() const {
    return most_rows(*this, 4) >= least_rows(*this);
}

TileLaunch TileNeeds::launch_for(Size image, int multiprocessors) const {
    const int warps = tune_warps > 0 ? tune_warps : 4;
    const auto grid_of = [&](int rows) {
        return kernels::TileGrid::of(image.width, image.height, first_tile, rows, seam);
    };
    int rows = 16 * std::clamp(first_tile.halo.rows, 1, 3);
    while (rows > 8 && grid_of(rows).blocks() < 4U * multiprocessors) rows -= 4;
    if (tune_rows > 0) rows = tune_rows;
    rows = std::clamp(rows, least_rows(*this), most_rows(*this, warps));
    return {grid_of(rows), warps, shared_bytes(*this, rows, warps)};
}

}  // namespace cuimg
