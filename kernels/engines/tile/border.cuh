// Gives a tile the border of the filter that reads it next.
//
// A stage computes its whole tile, but what it computes past the image's edge is not what the next filter's
// border rule puts there. So a block at an edge overwrites those pixels, from the pixels inside or with a
// constant. The first filter needs that only for a constant, since the other rules are applied in loading.
#pragma once

#include "kernels/engines/tile/tile.cuh"

namespace cuimg::kernels {

// The part of the image that a tile holds, with its halo. It is a run-time value for the reason that
// TileLoad is.
struct TileExtent {
    s64 first_sample;  // These two are the block's first output.
    int top;
    RowRange rows;
    int first_offset;  // In bytes, like `end_offset`.
    int end_offset;
    int origin;
    int pitch;

    CUIMG_DEVICE u8* at(int row, int offset) const { return shared_byte(origin + row * pitch + offset); }
    CUIMG_DEVICE bool has_row(s64 row) const { return row >= rows.first && row < rows.end; }
    CUIMG_DEVICE bool has_offset(s64 offset) const { return offset >= first_offset && offset < end_offset; }
};

// A warp takes a sample's column at a time, a row a lane.
template <class Sample, int Channels, int Radius>
CUIMG_OUT_OF_LINE void fill_border_columns(const TileExtent tile, const TileAxis axis,
                                           const Borders borders) {
    CUIMG_KEEP_ROLLED
    for (int column = warp_index<max_tile_warps>(); column < axis.border_cells(Radius) * Channels;
         column += TileBlock::warps()) {
        const int channel = column % Channels;
        const TileAxis::BorderCell cell = axis.border_cell(column / Channels, Radius, borders.rule);
        const s64 to = (cell.position * Channels + channel - tile.first_sample) * size_of<Sample>;
        const s64 from = (cell.source * Channels + channel - tile.first_sample) * size_of<Sample>;
        const bool is_constant = borders.rule == BorderRule::constant;
        // A source outside the tile means that no output of this block depends on the cell.
        if (!tile.has_offset(to) || !(is_constant || tile.has_offset(from))) continue;
        CUIMG_KEEP_ROLLED
        for (int row = tile.rows.first + lane_index(); row < tile.rows.end; row += warp_size) {
            store(tile.at(row, static_cast<int>(to)),
                  is_constant ? static_cast<Sample>(borders.value(channel))
                              : load<Sample>(tile.at(row, static_cast<int>(from))));
        }
    }
}

// A warp takes a row at a time. The row's ends are border columns, which makes the corners right.
template <class Sample, int Channels, int Radius>
CUIMG_OUT_OF_LINE void fill_border_rows(const TileExtent tile, const TileAxis axis, const Borders borders) {
    CUIMG_KEEP_ROLLED
    for (int index = warp_index<max_tile_warps>(); index < axis.border_cells(Radius);
         index += TileBlock::warps()) {
        const TileAxis::BorderCell cell = axis.border_cell(index, Radius, borders.rule);
        if (!tile.has_row(cell.position - tile.top)) continue;
        const auto to = static_cast<int>(cell.position - tile.top);
        if (borders.rule == BorderRule::constant) {
            CUIMG_KEEP_ROLLED
            for (int offset = tile.first_offset + lane_index() * size_of<Sample>; offset < tile.end_offset;
                 offset += warp_size * size_of<Sample>) {
                const int channel =
                    place_of_sample<Channels>(tile.first_sample + offset / size_of<Sample>).channel;
                store(tile.at(to, offset), static_cast<Sample>(borders.value(channel)));
            }
        } else if (tile.has_row(cell.source - tile.top)) {
            const auto from = static_cast<int>(cell.source - tile.top);
            CUIMG_KEEP_ROLLED
            for (int offset = (tile.first_offset & -vector_bytes) + lane_index() * vector_bytes;
                 offset < tile.end_offset; offset += warp_size * vector_bytes) {
                store(tile.at(to, offset), load<Vector>(tile.at(from, offset)));
            }
        }
    }
}

// For a filter with a window of this size. The whole block must call it, after a barrier.
template <int Width, int Height, class AnyTile>
CUIMG_DEVICE void fill_border(const TileBlock& block, const AnyTile& tile, const Borders& borders) {
    using Sample = typename AnyTile::Sample;
    constexpr int channels = AnyTile::channels;
    constexpr TileShape shape = AnyTile::shape();
    const s64 before = s64{block.place.column} * shape.output_bytes();
    const s64 after = s64{block.grid.x.length} * channels * size_of<Sample> - before;
    const TileExtent extent{before / size_of<Sample>,
                            block.place.y,
                            block.place.with_halo(shape.halo.rows),
                            -shape.halo_bytes(),
                            shape.output_bytes() + shape.halo_bytes(),
                            tile.origin(),
                            shape.pitch()};
    if constexpr (Width > 1) {
        if (before < shape.halo_bytes() || after < extent.end_offset) {
            fill_border_columns<Sample, channels, Width / 2>(extent, block.grid.x, borders);
            __syncthreads();
        }
    }
    if constexpr (Height > 1) {
        if (block.place.y < shape.halo.rows || block.grid.y.length - block.place.y < extent.rows.end) {
            fill_border_rows<Sample, channels, Height / 2>(extent, block.grid.y, borders);
            __syncthreads();
        }
    }
}

}  // namespace cuimg::kernels
