// How the tile engine cuts an image into tiles, and lays a tile out in shared memory.
// docs/architecture.md has a diagram.
#pragma once

#include "kernels/core/block_rows.hpp"
#include "kernels/core/border.hpp"
#include "kernels/engines/pointwise/layout.hpp"

namespace cuimg::kernels {

// The most pixels on a side of a window in the tile engine. A lane keeps its window in registers.
inline constexpr int max_tile_window = 7;
// The farthest that any stage reads from its own pixel. A formula reaches farther than a filter.
inline constexpr int max_tile_radius = 7;

// On an H100, blocks of 2 or 8 warps are no faster at any size from 720p to 8K, and often 5 to 15% slower.
inline constexpr int tile_warps = 4;
inline constexpr int tile_threads = tile_warps * warp_size;

// What a block gets on any GPU without opting in to more.
inline constexpr int max_tile_shared_bytes = 48 * 1024;

// How far filters reach past a rectangle, in pixels on each side.
struct TileHalo {
    int columns;
    int rows;
};

// A *tile* is the piece of one image that a block holds in shared memory: its output's rectangle and a halo.
// A warp works on one row at a time, and each lane on one packet of that row.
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
    CUIMG_FN constexpr int output_samples() const { return output_lanes() * lane_samples; }
    CUIMG_FN constexpr int output_bytes() const { return output_samples() * sample_bytes; }
    CUIMG_FN constexpr int halo_samples() const { return halo.columns * channels; }
    CUIMG_FN constexpr int halo_bytes() const { return halo_samples() * sample_bytes; }

    // The bytes on each side of the output's columns: the halo lanes' packets, and their windows.
    CUIMG_FN constexpr int margin() const {
        return round_up(halo_lanes * packet_bytes() + radius * channels * sample_bytes, vector_bytes);
    }
    // One vector more lets a row arrive at the misalignment that it has in global memory.
    CUIMG_FN constexpr int row_bytes() const { return output_bytes() + 2 * margin() + vector_bytes; }
};

// A block's shared memory is a stack of rows, in which the kernel's tiles lie side by side. So a tile's place
// is a constant, although each launch chooses the height.
struct TileMemory {
    int pitch;
    int halo_rows;  // The most that any of the tiles has.

    CUIMG_FN constexpr int bytes(int tile_rows) const { return (tile_rows + 2 * halo_rows) * pitch; }

    // The offset of a tile's first output pixel, if the tile starts at this byte of each row.
    CUIMG_FN constexpr int origin(const TileShape& shape, int first_byte) const {
        return halo_rows * pitch + first_byte + shape.margin();
    }
};

// How many samples of a row, or how many rows, the image has before a block's first output and from there on.
// An edge that is out of any tile's reach may be given as nearer than it is, so that 32 bits are enough.
struct EdgeDistances {
    int before;
    int after;

    CUIMG_FN bool is_near(int outputs, int halo) const { return before < halo || after < outputs + halo; }
};

// One edge of the image, in samples or in rows from a block's first output.
struct TileEdge {
    int outermost;  // The pixel at the edge.
    int inward;     // From one pixel to the next, going into the image.

    // The pixel so many in from the edge. A negative depth is past the edge, in the border.
    CUIMG_FN int at(int depth) const { return outermost + depth * inward; }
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

    // The index of the pixel to load at a position, where the image wraps around or repeats.
    CUIMG_FN int source(s64 position) const {
        if (seam != 0 && position < -seam / 2) position += s64{length} + seam;
        if (seam != 0 && position >= s64{length} + seam / 2) position -= s64{length} + seam;
        return static_cast<int>(border_index(position, length, BorderRule::wrap));
    }

    // The edges are the image's start and end, and then the next repeat's start and the previous one's end.
    CUIMG_FN int edges() const { return seam != 0 ? 4 : 2; }

    // `step` is the number of channels along x, and 1 along y.
    CUIMG_FN TileEdge edge(int index, EdgeDistances image, int step) const {
        if (index % 2 == 0) return {index == 0 ? -image.before : image.after + seam * step, step};
        return {(index == 1 ? image.after : -image.before - seam * step) - step, -step};
    }

    // The depth, as TileEdge::at() takes it, of the pixel that the rule copies to a negative depth. Every
    // rule treats both ends alike. With reflect101, -2 gives 2.
    CUIMG_FN int border_source(int depth, BorderRule rule) const {
        // The usual case takes no loop. Blocks at an edge are the last to finish, so their latency counts.
        if (length > max_tile_radius && rule != BorderRule::wrap)
            return rule == BorderRule::replicate ? 0 : -depth - (rule == BorderRule::reflect ? 1 : 0);
        return seam != 0 && rule == BorderRule::wrap ? depth - seam : border_index(depth, length, rule);
    }
};

// The seam has room for the borders of both its sides.
CUIMG_FN constexpr int seam_for(int radius) {
    return 2 * radius;
}

struct TileGrid {
    TileAxis x;
    TileAxis y;
    BlockRows tiles;
    int tile_rows;
    u32 early_blocks = 0;  // The blocks below this index may start early, and so prefetch.

    // `shape` is that of any tile of the kernel. An axis that one tile covers needs no seam, as that tile
    // holds both edges.
    CUIMG_FN static TileGrid of(int width, int height, const TileShape& shape, int tile_rows, int seam) {
        const auto per_row =
            static_cast<u32>(divide_rounding_up<s64>(s64{width} * shape.channels, shape.output_samples()));
        return {{width, per_row > 1 ? seam : 0},
                {height, height > tile_rows ? seam : 0},
                BlockRows(per_row),
                tile_rows};
    }
    CUIMG_FN u32 blocks() const { return tiles.per_row() * divide_rounding_up<u32>(y.length, tile_rows); }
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
        const BlockPlace place = grid.tiles.place_of(block);
        const int y = static_cast<int>(place.row) * grid.tile_rows;
        return {place.column, y, lesser(grid.y.length - y, grid.tile_rows)};
    }

    CUIMG_FN EdgeDistances rows_to_edges(const TileGrid& grid) const {
        constexpr int far = 1 << 20;
        return {lesser(y, far), lesser(grid.y.length - y, far)};
    }
    CUIMG_FN EdgeDistances samples_to_edges(const TileGrid& grid, const TileShape& shape) const {
        constexpr int far_tiles = 3;
        const u32 counted_from = greater<int>(column, grid.tiles.per_row() - far_tiles);
        // Both products may wrap, but their difference is right.
        const u32 after =
            static_cast<u32>(grid.x.length) * shape.channels - counted_from * shape.output_samples();
        return {lesser<int>(column, far_tiles) * shape.output_samples(), static_cast<int>(after)};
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
    CUIMG_FN RowSpan(int before, int after, int output_bytes, int halo_bytes, int border_bytes,
                     bool is_skewed) {
        const int row_begin = -before;
        const int row_end = after;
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
    PixelPlace origin{};  // A fused kernel's: where the images' first pixel is.
};

}  // namespace cuimg::kernels
