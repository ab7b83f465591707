// How the stencil engines cut an image into tiles, and how the tuned one fills a tile.
#pragma once

#include "kernels/core/border.hpp"
#include "kernels/layout/run.hpp"
#include "kernels/layout/selection.hpp"

namespace cuimg::kernels {

struct StencilTuning {
    // On an H100, 2 warps are up to 1% slower.
    static constexpr int warps_per_block = 4;

    // A warp's rows, for each row of halo above them. On an H100, 3x3 filters are up to 10% slower with 8
    // rows than with 4, and 5x5 ones 6% faster.
    static constexpr int rows_per_radius = 4;

    // What a lane writes of each row: one store.
    static constexpr int packet_bytes = 16;
};

CUIMG_FN constexpr int rows_per_warp(int filter_size) {
    return StencilTuning::rows_per_radius * (filter_size / 2);
}

CUIMG_FN constexpr int tile_height(int filter_size) {
    return StencilTuning::warps_per_block * rows_per_warp(filter_size);
}

template <class Filter>
inline constexpr int samples_per_lane = StencilTuning::packet_bytes / size_of<typename Filter::Out>;

struct TileGrid {
    u64 row_samples;
    int width;
    int height;
    u32 tiles_per_row;

    CUIMG_FN static TileGrid of(int width, int height, int channels, int tile_samples) {
        const u64 row_samples = static_cast<u64>(width) * channels;
        return {row_samples, width, height,
                static_cast<u32>(divide_rounding_up<u64>(row_samples, tile_samples))};
    }
    CUIMG_FN u32 blocks(int tile_rows) const {
        return tiles_per_row * divide_rounding_up<u32>(height, tile_rows);
    }
};

// The outputs of one block.
struct Tile {
    s64 first_sample;
    int samples;
    int y;
    int rows;
};

CUIMG_FN Tile locate_tile(const TileGrid& grid, u32 index, int tile_samples, int tile_rows) {
    const u32 tile_y = index / grid.tiles_per_row;
    const u64 first = static_cast<u64>(index - tile_y * grid.tiles_per_row) * tile_samples;
    const int y = static_cast<int>(tile_y) * tile_rows;
    return {static_cast<s64>(first), static_cast<int>(lesser<u64>(grid.row_samples - first, tile_samples)), y,
            lesser(grid.height - y, tile_rows)};
}

// The input that each row of a tile needs, in bytes from the tile's start. Most of it lies in aligned vectors
// inside the image. The rest, the fringe, is past the image's edge or too near it, and is gathered a sample
// at a time. Which vectors are aligned depends on a row's skew: the misalignment of the tile's start in it.
class TileSpan {
public:
    // `before` and `after` are the row's bytes on either side of the tile's start. `skewed` is whether any
    // row has a skew.
    CUIMG_FN TileSpan(s64 before, s64 after, int tile_bytes, int halo_bytes, bool skewed)
        : begin_(-halo_bytes) {
        const int end = tile_bytes + halo_bytes;
        const auto row_end = static_cast<int>(lesser<s64>(after, end + vector_bytes));
        first_vector_ = before == 0 ? 0 : begin_ - (vector_bytes - 1);
        last_vector_ = lesser(end - 1, row_end - vector_bytes);

        const int left_end = before == 0 ? lesser(skewed ? vector_bytes : 0, end) : begin_;
        right_begin_ = clamp(skewed ? row_end - vector_bytes : row_end & -vector_bytes, left_end, end);
        left_bytes_ = left_end - begin_;
        fringe_bytes_ = left_bytes_ + end - right_begin_;
    }

    CUIMG_FN bool loads_vector(int offset) const { return offset >= first_vector_ && offset <= last_vector_; }

    // The bytes that may be fringe, as one list. In a given row, those that are not in_a_vector() are.
    CUIMG_FN int fringe_bytes() const { return fringe_bytes_; }
    CUIMG_FN int fringe_offset(int byte) const {
        return byte < left_bytes_ ? begin_ + byte : right_begin_ + byte - left_bytes_;
    }
    CUIMG_FN bool in_a_vector(int offset, int skew) const {
        return loads_vector(((offset + skew) & -vector_bytes) - skew);
    }

private:
    int begin_;
    int first_vector_;
    int last_vector_;
    int left_bytes_;
    int right_begin_;
    int fringe_bytes_;
};

inline constexpr int max_filter_outputs = 2;

struct StencilArguments {
    InputRows input;
    TileGrid grid;
    OutputRows outputs[max_filter_outputs];
    Selection selection;
    Borders borders;
};

}  // namespace cuimg::kernels
