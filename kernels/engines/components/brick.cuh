// A brick's bits: its pieces, how it touches its neighbours, and its pixels in memory. See layout.hpp.
#pragma once

#include "kernels/core/byte_words.hpp"
#include "kernels/engines/components/layout.hpp"
#include "kernels/engines/shared/staging.cuh"

namespace cuimg::kernels {

inline constexpr u32 all_columns = (1U << brick_columns) - 1;

// Clears the lowest stretch of set bits. Adding the lowest bit carries through it.
CUIMG_DEVICE u32 without_first_stretch(u32 bits) {
    return bits & (bits + (bits & (0 - bits)));
}

struct Brick {
    u32 pixels;

    CUIMG_DEVICE u32 upper_row() const { return pixels & all_columns; }
    CUIMG_DEVICE u32 lower_row() const { return pixels >> brick_columns; }
    CUIMG_DEVICE u32 columns() const { return upper_row() | lower_row(); }
    CUIMG_DEVICE Brick within(u32 columns) const { return {pixels & columns * 0x10001U}; }

    CUIMG_DEVICE u32 first_columns() const { return columns() & ~(columns() << 1); }
    CUIMG_DEVICE int pieces() const { return __popc(first_columns()); }
    CUIMG_DEVICE bool continues(Brick left) const {
        return (columns() & left.columns() >> (brick_columns - 1)) != 0;
    }

    // Calls `visit(piece, its columns)` from left to right.
    template <class Visit>
    CUIMG_DEVICE void for_each_piece(const Visit& visit) const {
        int piece = 0;
        CUIMG_KEEP_ROLLED
        for (u32 rest = columns(); rest != 0; ++piece) {
            const u32 later = without_first_stretch(rest);
            visit(piece, rest ^ later);
            rest = later;
        }
    }
};

struct alignas(8) RankedBrick {
    Brick brick;
    int first_rank;  // Of its first piece, or if it has none, of the next streak.

    CUIMG_DEVICE int end_rank() const { return first_rank + brick.pieces(); }
    // Of the last streak that starts in these first columns of the brick, or before them.
    CUIMG_DEVICE int last_rank(u32 first_columns) const {
        return first_rank + __popc(brick.first_columns() & first_columns) - 1;
    }
};

// In shared memory each streak of a tile has a *slot*. The two courses of a warp start in different banks.
inline constexpr int course_slots = tile_bricks * most_pieces + tile_bricks;
inline constexpr int tile_slots = tile_courses * course_slots;

// In the course of the calling thread.
CUIMG_DEVICE int streak_slot(int rank) {
    return static_cast<int>(threadIdx.x / tile_bricks) * course_slots + rank;
}

// A brick that does not exist has no pixels.
struct BrickAndLeft {
    Brick own;
    Brick left;
};

// The columns at which a course is *linked* to the one above. Two stretches of pixels that touch need only
// one link, which is where the later of them starts. So each end of a link is the last streak that starts up
// to that column.
CUIMG_DEVICE u32 links_up(BrickAndLeft course, BrickAndLeft above, int row_shift) {
    const auto last_row = [&](Brick brick) { return row_shift == 0 ? brick.upper_row() : brick.lower_row(); };
    const u32 here = course.own.upper_row();
    const u32 over = last_row(above.own);
    const u32 before_here = here << 1 | course.left.upper_row() >> (brick_columns - 1);
    const u32 before_over = over << 1 | last_row(above.left) >> (brick_columns - 1);
    if (row_shift == 0) return here & over & ~(before_here & before_over);
    return (here & ~before_here & (over | before_over)) | (over & ~before_over & before_here);
}

// A thread's brick, in the kernels that have a block for each tile. It may be outside the image.
struct BrickPlace {
    int tile_left;  // In bricks.
    int tile_top;   // In courses.
    int column;     // In bricks, of the image.
    int course;
    bool exists;
    u32 index;

    CUIMG_DEVICE explicit BrickPlace(const BrickGrid& grid)
        : tile_left(static_cast<int>(blockIdx.x % grid.tiles_across()) * tile_bricks),
          tile_top(static_cast<int>(blockIdx.x / grid.tiles_across()) * tile_courses),
          column(tile_left + static_cast<int>(threadIdx.x % tile_bricks)),
          course(tile_top + static_cast<int>(threadIdx.x / tile_bricks)),
          exists(column < grid.bricks_across && course < grid.courses),
          index(static_cast<u32>(course) * grid.bricks_across + column) {}

    // The streaks that the tile's course has room for. It is 0 below the image.
    CUIMG_DEVICE int room(const BrickGrid& grid) const {
        return course < grid.courses ? lesser(grid.bricks_across - tile_left, tile_bricks) * most_pieces : 0;
    }

    // These are for a brick that exists.
    CUIMG_DEVICE int x() const { return column * brick_columns; }
    CUIMG_DEVICE int y(const BrickGrid& grid) const { return course << grid.row_shift; }
    CUIMG_DEVICE int rows(const BrickGrid& grid) const {
        return lesser(grid.height - y(grid), 1 << grid.row_shift);
    }
};

// 16 bytes from column `x` of a row, with zeros past its end.
CUIMG_DEVICE Vector load_brick_row(const u8* row, int x, int width) {
    if (misalignment(row) == 0 && width - x >= brick_columns) return load<Vector>(row + x);
    if (x > 0 && width - x >= brick_columns + word_bytes) return load_unaligned<Vector>(row + x);
    return load_some_bytes<Vector::count>(row + x, width - x);
}

// A bit for each byte that is not 0.
CUIMG_DEVICE u32 nonzero_bits(const Vector& bytes) {
    const auto eight_bits = [&](int word) {
        const auto tops = [](u32 w) { return (low_sums(w, ~0U) | w) & in_each_byte(0x80); };
        return dot_of_bytes(tops(bytes[word]), 0x08040201,
                            dot_of_bytes(tops(bytes[word + 1]), 0x80402010, 0));
    };
    return (eight_bits(0) + (eight_bits(2) << 8)) >> 7;
}

// Writes 255 for each bit that is set, and 0 for the others.
CUIMG_DEVICE void store_brick_row(u8* row, int x, int width, u32 bits) {
    if (width - x >= brick_columns) {
        const Vector bytes = select<u8>(bits, Vector{~0U, ~0U, ~0U, ~0U}, Vector{});
        return misalignment(row) == 0 ? store(row + x, bytes) : store_unaligned(row + x, bytes);
    }
    CUIMG_KEEP_ROLLED
    for (int i = 0; i < width - x; ++i) row[x + i] = static_cast<u8>(0 - (bits >> i & 1));
}

}  // namespace cuimg::kernels
