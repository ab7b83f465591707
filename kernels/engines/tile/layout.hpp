// How the tile engine cuts an image into tiles, and lays a tile out in shared memory.
// docs/architecture.md has a diagram.
#pragma once

#include "kernels/core/border.hpp"
#include "kernels/engines/pointwise/layout.hpp"

namespace cuimg::kernels {

// The most pixels on a side of a window in the tile engine. A lane keeps its window in registers.
inline constexpr int max_tile_window = 7;

inline constexpr int max_tile_warps = 8;

// What a block gets on any GPU without opting in to more.
inline constexpr int max_tile_shared_bytes = 48 * 1024;

// How far filters reach past a rectangle, in pixels on each side.
struct TileHalo {
    int columns;
    int rows;
};

// One image's part of a block's work, in shared memory. A warp works on a row at a time, a packet a lane.
//
// Where a later filter needs a halo of computed pixels, the outer lanes compute it. With one halo lane on
// each side, 30 lanes make the block's output.
struct TileShape {
    int sample_bytes;
    int channels;
    int lane_samples;
    int halo_lanes;  // On each side. It is the same for all the tiles of a kernel.
    int radius;      // In columns, of the filter that reads this tile; 0 if none does.
    TileHalo halo;   // What must be right around the block's output, for all the filters still to come.

    CUIMG_FN constexpr int packet_bytes() const { return lane_samples * sample_bytes; }
    CUIMG_FN constexpr int output_lanes() const { return warp_size - 2 * halo_lanes; }
    CUIMG_FN constexpr int output_bytes() const { return output_lanes() * packet_bytes(); }
    CUIMG_FN constexpr int halo_bytes() const { return halo.columns * channels * sample_bytes; }

    // The bytes on each side of the output's columns: the halo lanes' packets, and their windows.
    CUIMG_FN constexpr int margin() const {
        return round_up(halo_lanes * packet_bytes() + radius * channels * sample_bytes, vector_bytes);
    }
    // One vector more lets a row arrive at the misalignment that it has in global memory.
    CUIMG_FN constexpr int pitch() const { return output_bytes() + 2 * margin() + vector_bytes; }
};

// A size or an offset in shared memory. It depends on the tile's height, which each launch chooses.
struct SharedBytes {
    int per_row;
    int fixed;

    CUIMG_FN static constexpr SharedBytes of(const TileShape& shape) {
        return {shape.pitch(), 2 * shape.halo.rows * shape.pitch()};
    }
    CUIMG_FN constexpr SharedBytes operator+(SharedBytes other) const {
        return {per_row + other.per_row, fixed + other.fixed};
    }
    CUIMG_FN constexpr int at(int tile_rows) const { return per_row * tile_rows + fixed; }
};

// One axis of the image, as a block sees it. A position is an index along it, which may be past its ends.
//
// A filter with a wrapped border needs its input from the image's opposite edge. If an earlier filter in the
// kernel computes that input, the block must compute a piece of the opposite edge too. Then the image
// repeats, with a *seam* of unused positions between the repeats, where each side gets its own border:
//
//     ... 7 8 9 | seam | 0 1 2 3 4 5 6 7 8 9 | seam | 0 1 2 ...
struct TileAxis {
    int length;
    int seam;  // 0 if the image does not repeat.

    // The index of the pixel to load at a position, or `outside`. `rule` is the first filter's.
    CUIMG_FN s64 source(s64 position, BorderRule rule) const {
        if (seam != 0 && position < -seam / 2) position += s64{length} + seam;
        if (seam != 0 && position >= s64{length} + seam / 2) position -= s64{length} + seam;
        return border_index(position, length, rule);
    }

    // A position past an edge that a filter reads, and the position whose pixel the border rule puts there.
    // For a constant border, `source` has no meaning.
    struct BorderCell {
        s64 position;
        s64 source;
    };

    // The edges are the image's two, and those of the repeats on either side.
    CUIMG_FN int border_cells(int radius) const { return (seam != 0 ? 4 : 2) * radius; }

    CUIMG_FN BorderCell border_cell(int cell, int radius, BorderRule rule) const {
        const int edge = cell / radius;
        const bool at_start = edge % 2 == 0;
        const s64 index = at_start ? -1 - cell % radius : s64{length} + cell % radius;
        const s64 period = at_start ? s64{length} + seam : -(s64{length} + seam);
        const s64 origin = edge < 2 ? 0 : period;
        if (seam != 0 && rule == BorderRule::wrap) {
            return {origin + index, origin + index + (at_start ? -seam : seam)};
        }
        return {origin + index, origin + border_index(index, length, rule)};
    }
};

// The seam has room for the borders of both its sides.
inline constexpr int seam_pixels = 2 * (max_tile_window / 2);

struct TileGrid {
    TileAxis x;
    TileAxis y;
    u32 tiles_per_row;
    int tile_rows;

    // `shape` is that of any tile of the kernel. An axis that one tile covers needs no seam, as that tile
    // holds both edges.
    CUIMG_FN static TileGrid of(int width, int height, const TileShape& shape, int tile_rows, int seam) {
        const auto per_row = static_cast<u32>(
            divide_rounding_up<s64>(s64{width} * shape.channels, shape.output_lanes() * shape.lane_samples));
        return {{width, per_row > 1 ? seam : 0}, {height, height > tile_rows ? seam : 0}, per_row, tile_rows};
    }
    CUIMG_FN u32 blocks() const { return tiles_per_row * divide_rounding_up<u32>(y.length, tile_rows); }
};

// Consecutive rows of a tile. Row 0 is the block's first row of output, so the halo above it is negative.
struct RowRange {
    int first;
    int end;
};

// The part of the image that one block writes.
struct TilePlace {
    u32 column;  // Counted in tiles.
    int y;
    int rows;

    CUIMG_FN static TilePlace of(const TileGrid& grid, u32 block) {
        const u32 row = block / grid.tiles_per_row;
        const int y = static_cast<int>(row) * grid.tile_rows;
        return {block - row * grid.tiles_per_row, y, lesser(grid.y.length - y, grid.tile_rows)};
    }
    CUIMG_FN RowRange with_halo(int halo_rows) const { return {-halo_rows, rows + halo_rows}; }
};

// The bytes that a row of a tile needs, as offsets from its first output. Most lie in aligned vectors inside
// the image. The rest, the *fringe*, are past the image's edge or too near it, and are fetched a sample at a
// time. Which vectors are aligned depends on the row's skew: the misalignment of its first output's address.
class RowSpan {
public:
    // `before` and `after` are the image's bytes on either side of offset 0. The row needs `halo_bytes` more
    // on each side of its `output_bytes`, but only `border_bytes` past the image's edge.
    CUIMG_FN RowSpan(s64 before, s64 after, int output_bytes, int halo_bytes, int border_bytes,
                     bool is_skewed) {
        // Edges that are further away than this make no difference.
        const int far = round_up(halo_bytes, vector_bytes) + vector_bytes;
        const auto row_begin = static_cast<int>(-lesser<s64>(before, far));
        const auto row_end = static_cast<int>(lesser<s64>(after, output_bytes + far));
        const int end = lesser(lesser(output_bytes, row_end) + halo_bytes, row_end + border_bytes);
        begin_ = greater(-halo_bytes, row_begin - border_bytes);
        first_vector_ = greater(begin_ - (vector_bytes - 1), row_begin);
        last_vector_ = lesser(end - 1, row_end - vector_bytes);

        const int left_end = clamp(is_skewed ? row_begin + vector_bytes : row_begin, begin_, end);
        right_begin_ = clamp(is_skewed ? row_end - vector_bytes : row_end & -vector_bytes, left_end, end);
        left_bytes_ = left_end - begin_;
        fringe_bytes_ = left_bytes_ + end - right_begin_;
    }

    // Whether the aligned vector that starts at this offset is needed, and wholly inside the image's row.
    CUIMG_FN bool loads_vector(int offset) const { return offset >= first_vector_ && offset <= last_vector_; }

    // The bytes that may be fringe, left and right in one list. In a row with a given skew, they are fringe
    // unless they are in_a_vector().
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

// What a filter keeps in a lane's registers as it slides down.
struct WindowRegisters {
    int width;
    int height;
    int results_per_sample;    // Of across(); 0 if across() keeps its taps as they are.
    int samples_per_register;  // 2 for IntPair.

    CUIMG_FN constexpr int count(int lane_samples, int channels) const {
        const int row = results_per_sample == 0 ? lane_samples + (width - 1) * channels
                                                : lane_samples * results_per_sample;
        return height * row / samples_per_register;
    }
};

// A direct filter's lane writes one vector of each row, or less where its window would not fit in registers.
CUIMG_FN constexpr TileShape direct_tile_shape(int input_bytes, int output_bytes, int channels,
                                               WindowRegisters window) {
    constexpr int most_registers = 160;
    int lane_samples = vector_bytes / output_bytes;
    while (lane_samples > pixel_group && window.count(lane_samples, channels) > most_registers)
        lane_samples /= 2;
    return {input_bytes, channels, lane_samples, 0, window.width / 2, {window.width / 2, window.height / 2}};
}

// The first parameter of every kernel of the tile engine. It uses the inputs that it loads, in their order.
struct TileArguments {
    TileGrid grid;
    InputRows inputs[max_fused_inputs];
    OutputRows outputs[max_planes];
    Selection selection;  // A direct call's. A fused kernel has its steps' masks among the inputs.
    Borders borders;      // A direct call's, likewise.
};

}  // namespace cuimg::kernels
