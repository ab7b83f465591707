// Demosaicing, as a stage of the tile engine. A lane's packet starts at an even column, and so it knows at
// compile time which of its pixels are alike. Only what depends on the row is decided at run time, and all
// lanes agree on that.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/engines/bayer/layout.hpp"
#include "kernels/engines/tile/kernel.cuh"

namespace cuimg::kernels {

// `x` is the column of the packet's first pixel.
template <int Pixels, bool StartsWithGreen, bool OwnIsChannel0, class Functor, class Row>
CUIMG_DEVICE auto demosaic_row(const Row* middle, int x, int width) {
    using T = typename Functor::Sample;
    const auto pixel = [&](int i) CUIMG_ALWAYS_INLINE {
        return Functor::pixel((i % 2 == 0) == StartsWithGreen, OwnIsChannel0, [&](int dx, int dy) {
            return unpack<As<int, T>>(middle[dy].words, Row::origin + i + dx).value;
        });
    };
    Pixel<int, 3> pixels[Pixels];
    CUIMG_UNROLL
    for (int i = 0; i < Pixels; ++i) pixels[i] = pixel(i);
    if (Functor::Method::copies_edges && (x == 0 || (x < width && width - x <= Pixels))) {
        // An `if` for each pixel would become one store at a run-time index, and so put them all in local
        // memory.
        const auto replace = [](Pixel<int, 3>& kept, bool is_replaced, const Pixel<int, 3>& other) {
            const int mask = is_replaced ? -1 : 0;
            for (int c = 0; c < 3; ++c) kept[c] = (other[c] & mask) | (kept[c] & ~mask);
        };
        replace(pixels[0], x == 0, pixels[1]);
        replace(pixels[0], x == width - 1, pixel(-1));
        CUIMG_UNROLL
        for (int i = 1; i < Pixels; ++i) replace(pixels[i], i == width - 1 - x, pixels[i - 1]);
    }
    As<int, T> samples[3 * Pixels];
    CUIMG_UNROLL
    for (int i = 0; i < 3 * Pixels; ++i) samples[i] = pixels[i / 3][i % 3];
    return pack(samples);
}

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

    const PixelPlace place = place_of_lane<Pixels, HaloLanes>(block, {0, 0}, y);
    const Row* middle = rows + reach;
    const int width = block.grid.x.length;
    if (functor.has_channel_0(place.y)) {
        return functor.starts_with_green(place.y)
                   ? demosaic_row<Pixels, true, true, Functor>(middle, place.x, width)
                   : demosaic_row<Pixels, false, true, Functor>(middle, place.x, width);
    }
    return functor.starts_with_green(place.y)
               ? demosaic_row<Pixels, true, false, Functor>(middle, place.x, width)
               : demosaic_row<Pixels, false, false, Functor>(middle, place.x, width);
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

template <class Functor>
KernelAddress BayerEngine::address(int /*channels*/) {
    return CUIMG_KERNEL_ADDRESS(demosaic_kernel<Functor>);
}

}  // namespace cuimg::kernels
