// The tile engine. A block loads a tile of each input, and takes it through any number of *stages* in shared
// memory. A stage is a small filter and the pointwise steps after it. Each stage writes a new tile, and the
// last writes the output.
//
// This file has the kernel of a direct call, which is one stage without steps. A pipeline's kernel is made of
// the same calls, by src/graph/plan/tile_source.cpp.
#pragma once

#include "kernels/engines/tile/border.cuh"
#include "kernels/engines/tile/load.cuh"
#include "kernels/engines/tile/store.cuh"
#include "kernels/engines/tile/window.cuh"

namespace cuimg::kernels {

// A stage without a filter: calls `use(y)` for each of these rows.
template <class Use>
CUIMG_DEVICE void map_rows(RowRange rows, const Use& use) {
    CUIMG_KEEP_ROLLED
    for (int y = rows.first; y < rows.end; ++y) use(y);
}

// Copies a functor to this offset in shared memory: see prefers_shared_memory. It needs a barrier before its
// first use.
template <class Functor>
CUIMG_DEVICE const typename Functor::InSharedMemory& shared_copy(const Functor& functor, int offset) {
    CUIMG_KEEP_ROLLED
    for (int word = threadIdx.x; word < size_of<Functor> / word_bytes; word += tile_threads)
        store(shared_byte(offset + word * word_bytes), reinterpret_cast<const u32*>(&functor)[word]);
    return *reinterpret_cast<const typename Functor::InSharedMemory*>(shared_byte(offset));
}

template <class Filter>
CUIMG_FN constexpr WindowRegisters window_registers() {
    return {Filter::size, Filter::size, results_per_sample<Filter>, computes_pairs<Filter> ? 2 : 1};
}

template <class Filter, int Channels>
CUIMG_FN constexpr TileShape shape_of_tile() {
    return direct_tile_shape(size_of<typename Filter::In>, size_of<typename Filter::Out>, Channels,
                             window_registers<Filter>());
}

// Left alone, nvcc gives the 3x3 filters of bytes that have the largest windows about 105 registers, just too
// many for a fifth block. The others get no bound, which 0 says, as nvcc would fill whatever room a bound
// leaves.
template <class Filter, int Channels>
CUIMG_FN constexpr int least_resident_blocks() {
    const int window =
        window_registers<Filter>().count(shape_of_tile<Filter, Channels>().lane_samples, Channels);
    return Filter::size == 3 && Filter::is_short && is_same<typename Filter::In, u8> && window >= 48 &&
                   window <= 72
               ? 5
               : 0;
}

template <class Filter, int Channels>
__global__ void __launch_bounds__(tile_threads, least_resident_blocks<Filter, Channels>())
    tile_kernel(const TileArguments arguments, const Filter filter) {
    using In = typename Filter::In;
    using Out = typename Filter::Out;
    constexpr int side = Filter::size;
    constexpr int radius = side / 2;
    constexpr TileShape shape = shape_of_tile<Filter, Channels>();
    constexpr TileMemory memory{shape.row_bytes(), radius};

    const TileBlock block(arguments.grid);
    const Tile<In, Channels, shape.lane_samples, 0, radius, radius, radius, memory.pitch> tile(
        memory.origin(shape, 0));
    TileWriter<Out, Channels, shape.lane_samples, 0, Filter::outputs> writer(
        block, arguments.outputs, arguments.selection, memory.bytes(block.grid.tile_rows));

    const bool wraps = arguments.borders.rule == BorderRule::wrap;
    load_tiles(block, TileLoader(block, tile, arguments.inputs[0], wraps ? shape.halo : TileHalo{}));
    __syncthreads();
    if (!wraps) fill_border<side, side>(block, tile, arguments.borders);

    constexpr RowLoop loop = Filter::is_short ? RowLoop::unrolled : RowLoop::rolled;
    filter_rows<side, side, loop>(filter, tile, block.warp_rows(0),
                                  [&](int y, auto results) CUIMG_ALWAYS_INLINE {
                                      CUIMG_UNROLL
                                      for (int output = 0; output < Filter::outputs; ++output) {
                                          if constexpr (Channels == 4 && is_same<In, Out>) {
                                              if (arguments.selection.alpha == AlphaRule::copy)
                                                  copy_alpha<Out>(tile.packet(y), results.values[output]);
                                          }
                                          writer.store(output, y, results.values[output]);
                                      }
                                  });
}

}  // namespace cuimg::kernels
