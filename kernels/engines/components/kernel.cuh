// The component engine: what comes of the trees that join.cuh has made. See layout.hpp.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/engines/components/join.cuh"
#include "kernels/engines/components/totals.cuh"

namespace cuimg::kernels {

CUIMG_DEVICE void add_areas(const ComponentArguments& arguments) {
    __shared__ TileTotals<AreaTotal> totals;
    const BrickGrid& grid = arguments.grid;
    const BrickPlace place(grid);
    __shared__ StreakValues ids;
    totals.clear();
    const RankedBrick own =
        look_up_roots(arguments, place, ids, [](int root) { return static_cast<u32>(root) + 1; });
    totals.add_bricks(
        own.brick, grid.row_shift, [&](int piece) { return ids[streak_slot(own.first_rank + piece)]; },
        [&](u32 id, const AreaTotal& area) {
            atomicAdd(&arguments.areas[grid.node_of_key(static_cast<int>(id - 1))], area.values[0]);
        });
}

CUIMG_DEVICE bool has_wanted_area(const ComponentArguments& arguments, int root) {
    return arguments.areas == nullptr ||
           arguments.bounds.get().has(arguments.areas[arguments.grid.node_of_key(root)]);
}

// Strikes the roots whose area is not wanted, and counts the others in raster order.
CUIMG_DEVICE void number_roots(const ComponentArguments& arguments) {
    const BrickGrid& grid = arguments.grid;
    const u32 word = blockIdx.x * numbering_threads + threadIdx.x;
    wait_for_previous_kernel();
    let_next_kernel_start();
    u32 bits = word < grid.root_words() ? arguments.roots[word].bits : 0;
    if (arguments.areas != nullptr && bits != 0) {
        const u32 first_key =
            (word / grid.root_words_across() << grid.key_shift) + word % grid.root_words_across() * 32;
        for (u32 rest = bits; rest != 0; rest &= rest - 1) {
            const int bit = __ffs(static_cast<int>(rest)) - 1;
            if (!has_wanted_area(arguments, static_cast<int>(first_key) + bit)) bits ^= 1U << bit;
        }
    }
    const PrefixSum<u32> in_block = block_prefix_sum<numbering_threads, u32>(__popc(bits));
    if (word < grid.root_words()) arguments.roots[word] = {bits, in_block.before};
    if (threadIdx.x == 0) arguments.roots_before_block[blockIdx.x] = in_block.all;
    if (!finishes_last(*arguments.finished_blocks)) return;

    u32 roots = 0;
    CUIMG_KEEP_ROLLED
    for (u32 first = 0; first < gridDim.x; first += numbering_threads) {
        const u32 block = first + threadIdx.x;
        const PrefixSum<u32> sum = block_prefix_sum<numbering_threads, u32>(
            block < gridDim.x ? __ldcg(arguments.roots_before_block + block) : 0);
        if (block < gridDim.x) arguments.roots_before_block[block] = roots + sum.before;
        roots += sum.all;
    }
    if (threadIdx.x == 0 && arguments.blobs.count != nullptr) *arguments.blobs.count = roots;
}

// 0 for a root that has been struck.
CUIMG_DEVICE u32 label_of(const ComponentArguments& arguments, int root) {
    const u32 index = arguments.grid.root_word_of_key(root);
    const RootWord word = arguments.roots[index];
    const u32 before = arguments.roots_before_block[index / numbering_threads] + word.roots_before;
    const u32 through_root = word.bits << (31 - root % 32);
    return through_root >> 31 != 0 ? before + __popc(through_root) : 0;
}

CUIMG_DEVICE void paint_mask(const ComponentArguments& arguments) {
    const BrickGrid& grid = arguments.grid;
    const BrickPlace place(grid);
    __shared__ StreakValues are_kept;
    const RankedBrick own = look_up_roots(arguments, place, are_kept, [&](int root) {
        return arguments.goal == ComponentGoal::objects ? has_wanted_area(arguments, root) : root == seeded;
    });
    if (!place.exists) return;
    u32 kept_columns = 0;
    own.brick.for_each_piece([&](int piece, u32 columns) {
        if (are_kept[streak_slot(own.first_rank + piece)] != 0) kept_columns |= columns;
    });
    const u32 kept = own.brick.within(kept_columns).pixels;
    const u32 pixels = arguments.goal == ComponentGoal::holes ? ~kept : kept;
    CUIMG_KEEP_ROLLED
    for (int row = 0; row < place.rows(grid); ++row) {
        store_brick_row(arguments.output.row(static_cast<u32>(place.y(grid) + row)), place.x(), grid.width,
                        pixels >> row * brick_columns);
    }
}

// A lane takes four columns of another lane's brick, so that the stores are coalesced. The label image is
// far larger than the working memory, so it is marked as the first to leave the L2 cache.
CUIMG_DEVICE void store_labels(const ComponentArguments& arguments, const BrickPlace& place,
                               const RankedBrick& own, const StreakValues& labels) {
    constexpr int columns = Vector::count;
    constexpr int lanes_per_brick = brick_columns / columns;
    const BrickGrid& grid = arguments.grid;
    const int first_column = lane_index() % lanes_per_brick * columns;
    CUIMG_UNROLL
    for (int round = 0; round < lanes_per_brick; ++round) {
        const int lane = (round * warp_size + lane_index()) / lanes_per_brick;
        const u32 thread = threadIdx.x - lane_index() + lane;
        const RankedBrick other = from_lane(own, lane);
        const Brick brick = other.brick;
        const u32 x = (place.tile_left + thread % tile_bricks) * brick_columns + first_column;
        const u32 y = (place.tile_top + thread / tile_bricks) << grid.row_shift;
        if (x >= grid.width || y >= grid.height) continue;

        // Four columns have parts of at most two streaks.
        const u32 occupied = brick.columns() >> first_column;
        const u32 in_second = without_first_stretch(occupied);
        const int slot = static_cast<int>(thread / tile_bricks) * course_slots +
                         other.last_rank((2U << first_column) - 1) + static_cast<int>(~occupied & 1);
        const u32 first_label = labels[slot];
        const u32 second_label = labels[slot + 1];
        Vector rows[2];
        CUIMG_UNROLL
        for (int i = 0; i < 2 * columns; ++i) {
            const int column = i % columns;
            const bool is_set =
                (brick.pixels >> first_column >> (i / columns * brick_columns + column) & 1) != 0;
            const bool is_second = column >= 2 && (in_second >> column & 1) != 0;
            rows[i / columns][column] = !is_set ? 0 : is_second ? second_label : first_label;
        }

        u8* const to = arguments.output.row(y) + u64{x} * sizeof(u32);
        const bool is_vector = arguments.output.aligned() && x + columns <= grid.width;
        CUIMG_UNROLL
        for (int row = 0; row < 2; ++row) {
            if (row > grid.row_shift || y + row >= grid.height) break;
            u8* const address = to + row * arguments.output.pitch;
            if (is_vector) {
                __stcs(reinterpret_cast<uint4*>(address), bit_cast<uint4>(rows[row]));
                continue;
            }
            CUIMG_UNROLL
            for (int i = 0; i < columns; ++i) {
                if (x + i < grid.width) store(address + i * sizeof(u32), rows[row][i]);
            }
        }
    }
}

template <ComponentPass Pass>
CUIMG_DEVICE void paint_labels(const ComponentArguments& arguments) {
    __shared__ StreakValues labels;
    const BrickGrid& grid = arguments.grid;
    const BrickPlace place(grid);
    const auto paint = [&] {
        const RankedBrick own =
            look_up_roots(arguments, place, labels, [&](int root) { return label_of(arguments, root); });
        if (arguments.output.data != nullptr) store_labels(arguments, place, own, labels);
        return own;
    };
    if constexpr (Pass == ComponentPass::paint_labels) {
        paint();
    } else {
        __shared__ TileTotals<BlobTotals> totals;
        totals.clear();
        const RankedBrick own = paint();
        totals.add_bricks(
            own.brick, grid.row_shift,
            [&](int piece) {
                const u32 label = labels[streak_slot(own.first_rank + piece)];
                return label <= arguments.blobs.room ? label : 0;
            },
            [&](u32 label, const BlobTotals& part) {
                part.add_to(arguments.blobs.sums[label - 1], place.tile_left * brick_columns,
                            place.tile_top << grid.row_shift);
            });
    }
}

// With 2048 threads on each multiprocessor, an H100 holds all the bricks of a 4K image at once.
template <ComponentPass Pass>
__global__ void __launch_bounds__(threads_of(Pass), most_resident_threads / threads_of(Pass))
    component_kernel(const ComponentArguments arguments) {
    if constexpr (Pass == ComponentPass::join_tiles) {
        join_tile(arguments);
    } else if constexpr (Pass == ComponentPass::join_seams) {
        join_seams(arguments);
    } else if constexpr (Pass == ComponentPass::add_areas) {
        add_areas(arguments);
    } else if constexpr (Pass == ComponentPass::number_roots) {
        number_roots(arguments);
    } else if constexpr (Pass == ComponentPass::paint_mask) {
        paint_mask(arguments);
    } else {
        paint_labels<Pass>(arguments);
    }
}

template <>
template <class Pass>
KernelAddress ComponentEngine::address(int /*variant*/) {
    return CUIMG_KERNEL_ADDRESS(component_kernel<Pass::pass>);
}

}  // namespace cuimg::kernels
