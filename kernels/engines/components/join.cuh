// The component engine's union-find. See layout.hpp.
#pragma once

#include "kernels/engines/components/tile_forest.cuh"
#include "kernels/engines/shared/collectives.cuh"

namespace cuimg::kernels {

struct SeededBrick {
    Brick brick;
    u32 seeds;
};

// For a brick that exists.
CUIMG_DEVICE SeededBrick load_brick(const ComponentArguments& arguments, const BrickPlace& place) {
    if (arguments.goal == ComponentGoal::hysteresis)
        return bit_cast<SeededBrick>(StoredBrick(arguments.bricks[place.index]));
    const BrickGrid& grid = arguments.grid;
    const bool has_lower_row = place.rows(grid) == 2;
    const u8* const row = arguments.input.row(static_cast<u32>(place.y(grid)));
    const Vector upper = load_brick_row(row, place.x(), grid.width);
    const Vector lower =
        has_lower_row ? load_brick_row(row + arguments.input.pitch, place.x(), grid.width) : Vector{};
    const u32 pixels = nonzero_bits(upper) | nonzero_bits(lower) << brick_columns;
    if (arguments.goal == ComponentGoal::objects) return {{pixels}, 0};

    const u32 last_column = 1U << (lesser(grid.width - place.x(), brick_columns) - 1);
    const Brick background = Brick{~pixels & (has_lower_row ? ~0U : all_columns)}.within(2 * last_column - 1);
    u32 at_edge = (place.column == 0 ? 1 : 0) | (place.column == grid.bricks_across - 1 ? last_column : 0);
    if (place.course == 0) at_edge |= background.upper_row();
    if (place.course == grid.courses - 1) at_edge |= has_lower_row ? background.lower_row() : all_columns;
    return {background, at_edge};
}

CUIMG_DEVICE RankedBrick ranked(Brick brick) {
    const auto in_course = static_cast<int>(threadIdx.x % tile_bricks);
    const Brick left{__shfl_up_sync(~0U, brick.pixels, 1)};
    int started = brick.pieces() - (in_course > 0 && brick.continues(left) ? 1 : 0);
    CUIMG_UNROLL
    for (int distance = 1; distance < tile_bricks; distance *= 2) {
        const int earlier = __shfl_up_sync(~0U, started, distance);
        if (in_course >= distance) started += earlier;
    }
    return {brick, started - brick.pieces()};
}

// Gathers the RootWords of a tile's course: its first four lanes have those of the upper row, and the next
// four those of the lower.
class CourseRoots {
    static constexpr int words = tile_bricks / BrickGrid::bricks_per_root_word;

public:
    // The course's lanes have the ranks from `first_rank` on.
    CUIMG_DEVICE void add(int first_rank, bool is_upper_root, bool is_lower_root) {
        const u32 upper = __ballot_sync(~0U, is_upper_root);
        const u32 lower = __ballot_sync(~0U, is_lower_root);
        const u32 of_course = (row() == 0 ? upper : lower) >> (threadIdx.x & tile_bricks) & all_columns;
        if (first_rank / 32 == threadIdx.x % words) bits_ |= of_course << first_rank % 32;
    }

    CUIMG_DEVICE void store(const ComponentArguments& arguments, const BrickPlace& place) const {
        const BrickGrid& grid = arguments.grid;
        const u32 word = place.tile_left / BrickGrid::bricks_per_root_word + threadIdx.x % words;
        if (place.course >= grid.courses || row() >= place.rows(grid) || word >= grid.root_words_across())
            return;
        arguments.roots[(place.y(grid) + row()) * grid.root_words_across() + word] = {bits_, 0};
    }

private:
    CUIMG_DEVICE static int row() { return static_cast<int>(threadIdx.x % tile_bricks / words); }

    u32 bits_ = 0;
};

CUIMG_DEVICE void clear_last_blobs(const BlobList& blobs) {
    constexpr int vectors_per_blob = sizeof(BlobSums) / vector_bytes;
    const u64 vectors = u64{lesser(*blobs.count, blobs.room)} * vectors_per_blob;
    CUIMG_KEEP_ROLLED
    for (u64 i = u64{blockIdx.x} * component_threads + threadIdx.x; i < vectors;
         i += u64{gridDim.x} * component_threads)
        reinterpret_cast<Vector*>(blobs.sums)[i] = {};
}

// Afterwards each streak's parent is its root within the tile.
CUIMG_DEVICE void join_tile(const ComponentArguments& arguments) {
    __shared__ TileForest forest;
    const BrickGrid& grid = arguments.grid;
    const BrickPlace place(grid);
    wait_for_previous_kernel();
    let_next_kernel_start();

    const SeededBrick loaded = place.exists ? load_brick(arguments, place) : SeededBrick{};
    const RankedBrick own = ranked(loaded.brick);
    if (place.exists) arguments.bricks[place.index] = bit_cast<StoredBrick>(own);
    const int streaks = __shfl_sync(~0U, own.end_rank(), tile_bricks - 1, tile_bricks);
    const int most_streaks = greater(greater(streaks, __shfl_xor_sync(~0U, streaks, tile_bricks)), 1);
    const auto lane_rank = static_cast<int>(threadIdx.x % tile_bricks);
    forest.plant(own, loaded.seeds, streaks);
    __syncthreads();
    forest.link_courses(grid.row_shift);
    __syncthreads();
    forest.join_queued();
    __syncthreads();

    // The lanes past the last streak write too, since the L2 cache must fetch a sector that is only partly
    // written.
    CourseRoots roots;
    CUIMG_KEEP_ROLLED
    for (int first = 0; first < most_streaks; first += tile_bricks) {
        const int rank = first + lane_rank;
        const int root = forest.climb(rank, streaks);
        if (arguments.roots != nullptr)
            roots.add(first, root == TileForest::upper_key(rank), root == TileForest::lower_key(rank));
        if (rank >= place.room(grid)) continue;
        const u32 node = grid.node(place.course, place.tile_left, rank);
        arguments.parents[node] = TileForest::key_in_image(root, grid, place);
        if (arguments.areas != nullptr) arguments.areas[node] = 0;
    }
    if (arguments.roots == nullptr) return;
    roots.store(arguments, place);
    if (blockIdx.x == 0 && threadIdx.x == 0) *arguments.finished_blocks = 0;
    if (arguments.blobs.count != nullptr) clear_last_blobs(arguments.blobs);
}

// Joins two trees in global memory, while other threads join others.
CUIMG_DEVICE void join_across_seam(const ComponentArguments& arguments, int a, int b) {
    const auto parent_of = [&](int key) { return arguments.parents + arguments.grid.node_of_key(key); };
    // The L1 cache would not see the other threads' joins.
    const auto above = [&](int key) { return key == seeded ? seeded : __ldcg(parent_of(key)); };
    while (a != b) {
        const int above_a = above(a);
        const int above_b = above(b);
        if (above_a != a || above_b != b) {
            a = above_a;
            b = above_b;
            continue;
        }
        const int high = greater(a, b);
        b = lesser(a, b);
        a = atomicMin(parent_of(high), b);
        if (a != high) continue;

        if (arguments.roots != nullptr)
            atomicAnd(&arguments.roots[arguments.grid.root_word_of_key(high)].bits, ~(1U << high % 32));
        // Every thread that has hung a root under another follows the new parent up, and takes that former
        // root along. Together they halve a long chain's length with each step.
        for (int next = above(b); next != b; next = above(b)) atomicMin(parent_of(high), b = next);
        return;
    }
}

CUIMG_DEVICE void join_seams(const ComponentArguments& arguments) {
    const BrickGrid& grid = arguments.grid;
    const u32 thread = blockIdx.x * seam_threads + threadIdx.x;
    const bool is_under_seam = thread < grid.columns_under_seams();
    const u32 brick = is_under_seam ? thread / brick_columns : (thread - grid.columns_under_seams()) / 2;
    const u32 seam_bricks = is_under_seam ? grid.bricks_across : grid.courses;
    const u32 seam = brick / seam_bricks + 1;
    const u32 column = is_under_seam ? brick % seam_bricks : seam * tile_bricks;
    const u32 course = is_under_seam ? seam * tile_courses : brick % seam_bricks;
    wait_for_previous_kernel();
    let_next_kernel_start();
    if (column >= grid.bricks_across) return;

    const auto brick_at = [&](u32 left, u32 up) {
        if (column < left || course < up) return RankedBrick{};
        return bit_cast<RankedBrick>(
            StoredBrick(arguments.bricks[(course - up) * grid.bricks_across + column - left]));
    };
    const RankedBrick own = brick_at(0, 0);
    const RankedBrick left = brick_at(1, 0);
    const RankedBrick above = brick_at(0, 1);
    const RankedBrick above_left = brick_at(1, 1);
    const bool links_left = !is_under_seam && thread % 2 == 0;
    const u32 link = is_under_seam ? 1U << thread % brick_columns : 1;
    const u32 links = links_up({own.brick, left.brick}, {above.brick, above_left.brick}, grid.row_shift);
    if (links_left ? !own.brick.continues(left.brick) : (links & link) == 0) return;

    // A rank of -1 stands for the last streak of the tile to the left.
    const auto parent_of = [&](u32 up, int rank) {
        const u32 tile_left = column - column % tile_bricks;
        const u32 node = rank >= 0 ? grid.node(course - up, tile_left, rank)
                                   : grid.node(course - up, tile_left - tile_bricks,
                                               (up == 0 ? left : above_left).end_rank() - 1);
        return __ldcg(arguments.parents + node);
    };
    join_across_seam(arguments, parent_of(0, own.last_rank(2 * link - 1)),
                     links_left ? parent_of(0, -1) : parent_of(1, above.last_rank(2 * link - 1)));
}

// A number for each streak of a tile, in shared memory.
using StreakValues = u32[tile_slots];

// For when all trees are joined. It gives each streak of the warp's courses `value_of(its root)`, and returns
// the thread's brick.
template <class ValueOf>
CUIMG_DEVICE RankedBrick look_up_roots(const ComponentArguments& arguments, const BrickPlace& place,
                                       StreakValues& values, const ValueOf& value_of) {
    const BrickGrid& grid = arguments.grid;
    const int* const parents = arguments.parents + grid.node(place.course, place.tile_left, 0);
    auto rank = static_cast<int>(threadIdx.x % tile_bricks);
    wait_for_previous_kernel();
    let_next_kernel_start();
    const RankedBrick own =
        place.exists ? bit_cast<RankedBrick>(StoredBrick(arguments.bricks[place.index])) : RankedBrick{};
    // The first parents are loaded along with the bricks, which saves a trip to the cache.
    int key = rank < place.room(grid) ? parents[rank] : seeded;
    const int streaks =
        __shfl_sync(~0U, own.end_rank(), greater(place.room(grid) / most_pieces, 1) - 1, tile_bricks);
    CUIMG_KEEP_ROLLED
    for (; rank < streaks; rank += tile_bricks) {
        const int next = rank + tile_bricks < streaks ? parents[rank + tile_bricks] : seeded;
        while (key != seeded) {
            const int above = arguments.parents[grid.node_of_key(key)];
            if (above == key) break;
            key = above;
        }
        values[streak_slot(rank)] = value_of(key);
        key = next;
    }
    __syncwarp();
    return own;
}

}  // namespace cuimg::kernels
