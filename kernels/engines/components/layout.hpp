// How the component engine finds a mask's connected components: by union-find, in a fixed number of launches.
//
// A thread has a *brick* of the mask as bits. It is 16 pixels wide, and two rows tall for 8-connectivity or
// one for 4-connectivity. A row of bricks is a *course*. Within a course, neighbouring columns that both have
// a pixel always touch, so the forest's nodes are not pixels but *streaks* of such columns. A streak ends at
// its tile's edge. Its *rank* is its index in the tile's course, and a brick's part of it is a *piece*.
//
//     upper row   . X . . . . X X . . . . . . X X | X . . .
//     lower row   . . X X . . . X . . . X . . . . | . X . X
//     ranks         0 0 0     1 1       2     3 3 | 3 3   4
//
// A streak's *key* is its first row that has a pixel, then its tile, then its rank. Keys are thus in the
// raster order of the streaks' first pixels. A parent always has a lower key than its child, so a tree's root
// holds its component's first pixel, whatever order the threads ran in.
#pragma once

#include "kernels/core/records.hpp"
#include "kernels/engines/shared/run.hpp"
#include "kernels/functors/parts/components.hpp"

namespace cuimg::kernels {

inline constexpr int brick_columns = 16;
inline constexpr int most_pieces = brick_columns / 2;  // Of a brick.

// A block's tile, in bricks.
inline constexpr int tile_bricks = 16;
inline constexpr int tile_courses = 32;
inline constexpr int component_threads = tile_bricks * tile_courses;
inline constexpr int seam_threads = 256;
inline constexpr int numbering_threads = 1024;

// The root of every component that holds a *seed*, such as a strong pixel of Canny's.
inline constexpr int seeded = -1;

// The kernels, in the order of their launches.
enum class ComponentPass {
    join_tiles,    // Each block joins the streaks of its tile, in shared memory.
    join_seams,    // Joins those that touch across the tiles' edges.
    add_areas,     // Only where there are AreaBounds.
    number_roots,  // Only for labels and blobs.
    // One of these comes last.
    paint_mask,
    paint_labels,
    measure_blobs,  // It also paints the labels, if there is an output.
};

CUIMG_FN constexpr int threads_of(ComponentPass pass) {
    if (pass == ComponentPass::join_seams) return seam_threads;
    return pass == ComponentPass::number_roots ? numbering_threads : component_threads;
}

// Which pixels are joined, and which of those a mask then gets.
enum class ComponentGoal {
    objects,     // Those that are not 0; of components within the AreaBounds.
    hysteresis,  // Those whose bricks and seeds an earlier kernel has written; of components with a seed.
    holes,       // Those that are 0; the mask gets every pixel but those that are joined to the image's edge.
};

// For 32 keys of a row, a bit that says whether that streak is a root.
struct alignas(8) RootWord {
    u32 bits;
    u32 roots_before;  // Among the words of its block of number_roots.
};

struct alignas(8) StoredBrick {
    u32 pixels;  // The upper row in the low half, with the leftmost pixel lowest.
    // From join_tiles on, the rank of its first piece. Before that, for hysteresis, its columns with a seed.
    u32 detail;
};

struct BrickGrid {
    int width;
    int height;
    int row_shift;  // A brick has 1 << row_shift rows.
    int bricks_across;
    int courses;
    int key_shift;  // Of a key's row.

    static constexpr int bricks_per_root_word = 32 / most_pieces;
    // With fewer pixels, once the width is rounded up to a whole RootWord, every key is an int.
    static constexpr u64 pixel_limit = 1ULL << 31;

    CUIMG_FN static BrickGrid of(int width, int height, bool joins_diagonals) {
        const int row_shift = joins_diagonals ? 1 : 0;
        const int across = (width - 1) / brick_columns + 1;
        int key_shift = 5;
        while (1 << key_shift < across * most_pieces) ++key_shift;
        return {width, height, row_shift, across, ((height - 1) >> row_shift) + 1, key_shift};
    }

    CUIMG_FN u32 bricks() const { return static_cast<u32>(bricks_across) * courses; }
    CUIMG_FN u32 tiles_across() const { return divide_rounding_up<u32>(bricks_across, tile_bricks); }
    CUIMG_FN u32 tiles_down() const { return divide_rounding_up<u32>(courses, tile_courses); }
    CUIMG_FN u32 tiles() const { return tiles_across() * tiles_down(); }
    CUIMG_FN u32 root_words_across() const {
        return divide_rounding_up<u32>(bricks_across, bricks_per_root_word);
    }
    CUIMG_FN u32 root_words() const { return root_words_across() * height; }
    CUIMG_FN u32 numbering_blocks() const { return divide_rounding_up<u32>(root_words(), numbering_threads); }

    // join_seams has a thread for each column under a seam, and then two for each brick to the right of one.
    CUIMG_FN u32 columns_under_seams() const { return (tiles_down() - 1) * bricks_across * brick_columns; }
    CUIMG_FN u32 bricks_beside_seams() const { return (tiles_across() - 1) * courses; }

    // The arrays of nodes have room for the most streaks that a course can have. Few have many, so most of
    // that memory is never touched.
    CUIMG_FN u32 nodes() const { return bricks() * most_pieces; }
    CUIMG_FN u32 node(u32 course, u32 tile_left, int rank) const {
        return (course * bricks_across + tile_left) * most_pieces + rank;
    }
    CUIMG_FN u32 node_of_key(int key) const {
        return node(key >> (key_shift + row_shift), 0, 0) + in_row(key);
    }
    CUIMG_FN u32 root_word_of_key(int key) const {
        return (key >> key_shift) * root_words_across() + in_row(key) / 32;
    }

private:
    CUIMG_FN u32 in_row(int key) const { return static_cast<u32>(key) & ((1U << key_shift) - 1); }
};

struct ComponentArguments {
    BrickGrid grid;
    ComponentGoal goal;
    GivenOrStored<AreaBounds> bounds;
    InputRows input;
    OutputRows output;  // Its `data` is null if only blobs are wanted.
    BlobList blobs;     // Its `count` is null if none are.

    // The working memory. What a call does not need is null.
    StoredBrick* bricks;
    int* parents;
    u32* areas;  // Of the roots' components.
    RootWord* roots;
    u32* roots_before_block;
    u64* finished_blocks;
};

}  // namespace cuimg::kernels
