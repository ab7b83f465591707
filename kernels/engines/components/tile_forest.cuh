// A tile's trees, in shared memory. See layout.hpp.
//
// While other threads work on them, a parent is only read as a volatile, and only lowered by an atomic. Any
// value that a thread may see is then an ancestor, or about to become part of the same tree. After a loop
// with such accesses nvcc does not bring a warp's lanes together again, so the code does that itself.
#pragma once

#include "kernels/engines/components/brick.cuh"

namespace cuimg::kernels {

// Its keys are in the same order as the image's. The high half is the row, counted as if every course had
// two, and the low half is the streak's slot.
class TileForest {
    static constexpr u32 queue_room = 3 * component_threads;
    static constexpr int next_row = 1 << 16;

public:
    // Of a streak of the calling thread's course, if it has a pixel in the upper row.
    CUIMG_DEVICE static int upper_key(int rank) {
        return static_cast<int>(threadIdx.x / tile_bricks) * 2 * next_row + streak_slot(rank);
    }
    CUIMG_DEVICE static int lower_key(int rank) { return upper_key(rank) + next_row; }

    CUIMG_DEVICE static int key_in_image(int key, const BrickGrid& grid, const BrickPlace& place) {
        const int course = key >> 17;
        const int y = ((place.tile_top + course) << grid.row_shift) + (key >> 16 & 1);
        const int rank = slot_of(key) - course * course_slots;
        return key == seeded ? seeded : (y << grid.key_shift) + place.tile_left * most_pieces + rank;
    }

    // All the block's threads make each of the next three calls, with a barrier after it.

    // Makes each streak a tree of its own. `streaks` is the number in the thread's course.
    CUIMG_DEVICE void plant(const RankedBrick& own, u32 seeds, int streaks) {
        if (threadIdx.x == 0) queued_ = 0;
        bricks_[threadIdx.x] = own;
        CUIMG_KEEP_ROLLED
        for (int rank = threadIdx.x % tile_bricks; rank < streaks; rank += tile_bricks)
            parents_[streak_slot(rank)] = lower_key(rank);
        __syncwarp();
        const u32 upper_row = own.brick.upper_row();
        own.brick.for_each_piece([&](int piece, u32 columns) {
            const int key = upper_key(own.first_rank + piece);
            if ((columns & (upper_row | seeds)) != 0)
                atomicMin(&parents_[slot_of(key)], (columns & seeds) != 0 ? seeded : key);
        });
    }

    // Most links only give a streak its first parent. The others may take a long walk, so they are queued, to
    // be shared evenly among the threads.
    CUIMG_DEVICE void link_courses(int row_shift) {
        const auto brick_at = [&](int left, int up) {
            const bool is_in_tile = threadIdx.x % tile_bricks >= left && threadIdx.x / tile_bricks >= up;
            return is_in_tile ? bricks_[threadIdx.x - left - up * tile_bricks] : RankedBrick{};
        };
        const RankedBrick own = brick_at(0, 0);
        const RankedBrick above = brick_at(0, 1);
        u32 links =
            links_up({own.brick, brick_at(1, 0).brick}, {above.brick, brick_at(1, 1).brick}, row_shift);
        CUIMG_KEEP_ROLLED
        while (__any_sync(~0U, links != 0)) {
            const u32 up_to_link = links ^ (links - 1);
            if (links != 0)
                link(streak_slot(own.last_rank(up_to_link)),
                     streak_slot(above.last_rank(up_to_link)) - course_slots);
            links &= ~up_to_link;
        }
    }

    CUIMG_DEVICE void join_queued() {
        CUIMG_KEEP_ROLLED
        for (u32 first = 0; first < lesser(queued_, queue_room); first += component_threads) {
            if (first + threadIdx.x < lesser(queued_, queue_room)) join(queue_[first + threadIdx.x]);
            __syncwarp();
        }
    }

    // Gives the root of a streak of the thread's course. Its own parent moves up with each step, so threads
    // that climb together halve a long chain's length each time. All lanes must call it; past the last streak
    // it gives `seeded`.
    CUIMG_DEVICE int climb(int rank, int streaks) {
        int key = rank < streaks ? parent(streak_slot(rank)) : seeded;
        while (key != seeded) {
            const int above = parent(slot_of(key));
            if (above == key) break;
            atomicMin(&parents_[streak_slot(rank)], key = above);
        }
        __syncwarp();
        return key;
    }

private:
    // Two keys whose trees are to become one.
    struct alignas(8) Join {
        int a;
        int b;
    };

    CUIMG_DEVICE static int slot_of(int key) { return key & (next_row - 1); }
    CUIMG_DEVICE int parent(int slot) const { return *static_cast<const volatile int*>(&parents_[slot]); }

    // Hangs the higher key under the lower. If it had a parent already, that and the lower key are yet to be
    // joined. When all is done, both keys are equal.
    CUIMG_DEVICE Join step(Join keys) {
        const int high = greater(keys.a, keys.b);
        const int low = lesser(keys.a, keys.b);
        const int former = atomicMin(&parents_[slot_of(high)], low);
        return {former == high ? low : former, low};
    }

    CUIMG_DEVICE void join(Join keys) {
        while (keys.a != keys.b) keys = step(keys);
    }

    CUIMG_DEVICE void link(int lower_slot, int upper_slot) {
        const int key = parent(upper_slot);
        const int former = atomicMin(&parents_[lower_slot], key);
        if (former == key || slot_of(former) == lower_slot) return;
        const u32 place = atomicAdd(&queued_, 1U);
        if (place >= queue_room) return join({former, key});
        queue_[place] = {former, key};
    }

    int parents_[tile_slots];
    RankedBrick bricks_[component_threads];
    Join queue_[queue_room];
    u32 queued_;
};

}  // namespace cuimg::kernels
