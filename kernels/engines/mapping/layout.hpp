// Where the mapping engine's output pixels come from. It serves warps, remap and pad.
//
// The output is cut into square *cells*. A float could not hold a position in a large image precisely, and
// most GPUs are slow at doubles. So for each cell the matrix is moved, in double, to an *anchor* near that
// cell's source, and each pixel then needs only a small offset from there, in float. A *far* cell, whose
// source is too large for that, works out each pixel's position in double. The cells are the same on the CPU,
// and so are the bits.
#pragma once

#include "kernels/core/border.hpp"
#include "kernels/core/pixel.hpp"
#include "kernels/core/records.hpp"
#include "kernels/core/sample.hpp"
#include "kernels/engines/shared/box.hpp"

namespace cuimg::kernels {

inline constexpr int map_cell_side = warp_size;
inline constexpr int mapping_warps = 4;
inline constexpr int rows_per_mapping_lane = map_cell_side / mapping_warps;

// The most shared memory for the box of a cell. It is enough for a turn by any angle, at the same scale.
CUIMG_FN constexpr int most_cell_box_bytes(int pixel_bytes) {
    constexpr int side = 50;
    return box_bytes(side, box_stride(side * pixel_bytes, vector_bytes - 1));
}

// The same for the box of a warp's 32x8 pixels. It is enough for a lens's distortion, upright or with a
// quarter turn. The turn takes more, as each of its many short rows is padded.
CUIMG_FN constexpr int most_warp_box_bytes(int pixel_bytes) {
    constexpr int rows = 40;
    constexpr int columns = 14;
    return box_bytes(rows, box_stride(columns * pixel_bytes, vector_bytes - 1));
}

// Positions are in fixed point, with this many bits of fraction.
inline constexpr int position_bits = 16;
inline constexpr float units_per_pixel = 1 << position_bits;

// From the anchor, in those units. It may be infinite or NaN.
struct SourceOffset {
    float x;
    float y;
};

struct Anchor {
    int x;
    int y;
};

struct SourcePosition {
    Anchor anchor;
    SourceOffset offset;
};

struct MappedImage {
    InputRows rows;
    int width;
    int height;
    int channels;
    BorderRule rule;
    Pixel<u32, 4> border_bits;  // The constant border's samples.

    // Indexing a kernel's parameter by a run-time value would copy it to local memory.
    template <class T>
    CUIMG_FN T border(int channel) const {
        const u32 first_two = channel == 0 ? border_bits[0] : border_bits[1];
        const u32 last_two = channel == 2 ? border_bits[2] : border_bits[3];
        return from_bits<T>(channel < 2 ? first_two : last_two);
    }
};

// KernelTable::gpu_kernel takes one in place of the channels.
enum class MapKind { affine, projective, table };

struct CellMap {
    MapKind kind;
    Anchor anchor;
    Pixel<float, 3> x;  // Each has a weight for the column and the row within the cell, and a constant.
    Pixel<float, 3> y;
    Pixel<float, 3> w;

    CUIMG_FN static float at(const Pixel<float, 3>& weights, int column, int row) {
        return multiply_add(weights[1], static_cast<float>(row),
                            multiply_add(weights[0], static_cast<float>(column), weights[2]));
    }

    CUIMG_FN SourceOffset offset(MapKind known_kind, int column, int row) const {
        const SourceOffset undivided{at(x, column, row), at(y, column, row)};
        if (known_kind != MapKind::projective) return undivided;
        const float reciprocal = 1 / at(w, column, row);
        return {undivided.x * reciprocal, undivided.y * reciprocal};
    }

    // Whether this corner of the cell is within so many pixels of the anchor, and far from a horizon. If all
    // four are, the cell's source lies between theirs.
    CUIMG_FN bool has_corner_within(int corner, float pixels) const {
        const SourceOffset place = corner_offset(corner);
        return absolute(place.x) < pixels * units_per_pixel && absolute(place.y) < pixels * units_per_pixel &&
               absolute(at(w, corner_column(corner), corner_row(corner)) - w[2]) < 0.5F * absolute(w[2]);
    }
    CUIMG_FN SourceOffset corner_offset(int corner) const {
        return offset(kind, corner_column(corner), corner_row(corner));
    }

    // A far cell's offsets are NaN, so no path for inner pixels takes them.
    CUIMG_FN void mark_as_far() { x[2] = bit_cast<float>(0x7FC00000U); }
    CUIMG_FN bool is_far() const { return is_nan(x[2]); }

private:
    CUIMG_FN static int corner_column(int corner) { return corner % 2 * (map_cell_side - 1); }
    CUIMG_FN static int corner_row(int corner) { return corner / 2 % 2 * (map_cell_side - 1); }
};

// How far from its anchor a cell's source may reach, in pixels, for the float offsets to give samples of this
// type the precision that warp.hpp promises. Those are off by up to 8 units in their last place.
template <class T>
inline constexpr float precise_reach = is_same<T, u8> ? 1000 : 100;

// From the output to the source.
struct MapMatrix {
    MapKind kind;
    double rows[3][3];  // The last row's largest entry is about 1.

    CUIMG_FN double row_at(int row, int x, int y) const {
        return multiply_add(rows[row][1], static_cast<double>(y),
                            multiply_add(rows[row][0], static_cast<double>(x), rows[row][2]));
    }

    // For a pixel of a far cell.
    CUIMG_FN SourcePosition position_in_doubles(int x, int y) const {
        const double reciprocal = 1 / row_at(2, x, y);
        const double place[]{row_at(0, x, y) * reciprocal, row_at(1, x, y) * reciprocal};
        const Anchor anchor{round_to_integer<s32>(place[0]), round_to_integer<s32>(place[1])};
        return {anchor,
                {static_cast<float>(place[0] - anchor.x) * units_per_pixel,
                 static_cast<float>(place[1] - anchor.y) * units_per_pixel}};
    }

    // For the cell whose top left pixel this is.
    CUIMG_FN CellMap cell_map(const MappedImage& source, int left, int top) const {
        const double corner[]{row_at(0, left, top), row_at(1, left, top), row_at(2, left, top)};
        // Any anchor near the cell's source would be right. A homography's is kept in the image, unless that
        // is far off.
        const auto anchor_of = [&](int row, int length) {
            constexpr float far = 1 << 30;
            constexpr float margin = 32;
            const float position = static_cast<float>(corner[row]) / static_cast<float>(corner[2]);
            const bool is_kept_inside = kind == MapKind::projective && position > -margin &&
                                        position < static_cast<float>(length) + margin;
            const float least = is_kept_inside ? 0 : -far;
            const float most = is_kept_inside ? lesser(static_cast<float>(length), far) : far;
            return static_cast<int>(position > least ? lesser(position, most) : least);
        };
        const auto from_anchor = [&](int row, double anchor) {
            const auto moved = [&](double entry, double of_w) {
                return static_cast<float>(multiply_add(-anchor, of_w, entry)) * units_per_pixel;
            };
            return Pixel<float, 3>{moved(rows[row][0], rows[2][0]), moved(rows[row][1], rows[2][1]),
                                   moved(corner[row], corner[2])};
        };
        const Anchor anchor{anchor_of(0, source.width), anchor_of(1, source.height)};
        return {
            kind,
            anchor,
            from_anchor(0, anchor.x),
            from_anchor(1, anchor.y),
            {static_cast<float>(rows[2][0]), static_cast<float>(rows[2][1]), static_cast<float>(corner[2])}};
    }
};

struct MappingArguments {
    MappedImage source;
    OutputRows output;
    int width;
    int height;
    u32 cells_per_row;
    int box_room;                     // The shared memory for each box, in bytes.
    GivenOrStored<MapMatrix> matrix;  // For a table, only the given one's kind counts.
    // For a table. A pixel's x and y are each `map_step` floats after those of the pixel before.
    InputRows map_x;
    InputRows map_y;
    int map_step;

    CUIMG_FN SourceOffset offset_in_table(int x, int y) const {
        const auto entry = [&](const InputRows& map) {
            return reinterpret_cast<const float*>(map.row(static_cast<u32>(y)))[s64{x} * map_step];
        };
        return {entry(map_x) * units_per_pixel, entry(map_y) * units_per_pixel};
    }

    // A kernel's parameters and device memory are read with different instructions, so each has its branch.
    CUIMG_FN SourcePosition position_in_doubles(int x, int y) const {
        if (matrix.stored != nullptr) return matrix.stored->position_in_doubles(x, y);
        return matrix.given.position_in_doubles(x, y);
    }

    CUIMG_FN CellMap cell_map(int left, int top) const {
        if (matrix.stored != nullptr) return matrix.stored->cell_map(source, left, top);
        return matrix.given.cell_map(source, left, top);
    }
};

// The offsets at which every method's taps are inside the image, with 6 more bytes on either side for loading
// whole words, and whose fixed point fits in an int.
struct InnerOffsets {
    SourceOffset least;
    SourceOffset end;

    CUIMG_FN InnerOffsets(const MappedImage& image, Anchor anchor) {
        const auto from_anchor = [](s64 pixel, int origin) {
            constexpr s64 far = (1 << (31 - position_bits)) - 2;
            return static_cast<float>(static_cast<int>(clamp(pixel - origin, -far, far))) * units_per_pixel;
        };
        least = {from_anchor(7, anchor.x), from_anchor(1, anchor.y)};
        end = {from_anchor(s64{image.width} - 9, anchor.x), from_anchor(s64{image.height} - 3, anchor.y)};
    }

    CUIMG_FN bool has(SourceOffset offset) const {
        // NOLINTNEXTLINE(readability-implicit-bool-conversion): without branches, a CPU's loop is vectorised.
        return (offset.x >= least.x) & (offset.x < end.x) & (offset.y >= least.y) & (offset.y < end.y);
    }
};

}  // namespace cuimg::kernels
