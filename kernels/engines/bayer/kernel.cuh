// Demosaicing, as a stage of the tile engine.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/engines/bayer/layout.hpp"
#include "kernels/engines/bayer/row.cuh"
#include "kernels/engines/tile/kernel.cuh"

namespace cuimg::kernels {

// The lane's colours in row `y` of a tile whose border is reflect101.
template <int Pixels, int HaloLanes, class Functor, class AnyTile>
CUIMG_DEVICE auto demosaic_packet(const Functor& functor, const TileBlock& block, const AnyTile& tile,
                                  int y) {
    constexpr int reach = Functor::Method::reach;
    if constexpr (Functor::Method::copies_edges)
        y = clamp(y, 1 - block.place.y, block.grid.y.length - 2 - block.place.y);
    using Row = decltype(tile.lane_row(0));
    Row rows[2 * reach + 1];
    CUIMG_UNROLL
    for (int dy = -reach; dy <= reach; ++dy) rows[reach + dy] = tile.lane_row(y + dy);

    return demosaic_any_row<Pixels>(functor, rows + reach, place_of_lane<Pixels, HaloLanes>(block, {0, 0}, y),
                                    block.grid.x.length);
}

template <class Functor>
__global__ void __launch_bounds__(tile_threads)
    demosaic_kernel(const TileArguments arguments, const Functor functor) {
    using T = typename Functor::Sample;
    constexpr int radius = demosaic_radius;
    constexpr TileShape shape = bayer_tile_shape(size_of<T>);
    constexpr TileMemory memory{shape.row_bytes(), radius};

    const TileBlock block(arguments.grid);
    const Tile<T, 1, shape.lane_samples, 0, radius, radius, radius, memory.pitch> tile(
        memory.origin(shape, 0));
    const Selection everything{};
    TileWriter<T, 3, 3 * shape.lane_samples, 0, 1> writer(block, arguments.outputs, everything,
                                                          memory.bytes(block.grid.tile_rows));
    load_tiles(block, TileLoader(block, tile, arguments.inputs[0], TileHalo{}));
    __syncthreads();
    if constexpr (!Functor::Method::copies_edges)
        fill_border<2 * radius + 1, 2 * radius + 1>(block, tile, Borders{BorderRule::reflect101, {}});
    map_rows(block.warp_rows(0), [&](int y) CUIMG_ALWAYS_INLINE {
        writer.store(0, y,
                     demosaic_packet<bayer_tile_shape(size_of<T>).lane_samples, 0>(functor, block, tile, y));
    });
}

template <>
template <class Functor>
KernelAddress BayerEngine::address(int /*variant*/) {
    return CUIMG_KERNEL_ADDRESS(demosaic_kernel<Functor>);
}

}  // namespace cuimg::kernels
