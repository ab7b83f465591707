// Adds up numbers for each component that a tile has a part of. They gather in a warp, and then in a hash
// table in shared memory, so a large component costs the global atomics once for each tile.
#pragma once

#include "kernels/engines/components/brick.cuh"
#include "kernels/engines/shared/collectives.cuh"

namespace cuimg::kernels {

// Totals have `values`, of which the first `sums` are added up and the others are maxima. `of(brick)` gives
// them for some of the calling thread's pixels.

struct AreaTotal {
    static constexpr int sums = 1;
    u32 values[1];

    CUIMG_DEVICE static AreaTotal of(Brick brick, int /*row_shift*/) {
        return {static_cast<u32>(__popc(brick.pixels))};
    }
};

// The members of a BlobSums. They count from the tile's corner, and so 32 bits hold them.
struct BlobTotals {
    static constexpr int sums = 6;
    u32 values[10];

    CUIMG_DEVICE static BlobTotals of(Brick brick, int row_shift) {
        if (brick.pixels == 0) return {};
        const auto ones_at = [&](int bit) {
            return (brick.pixels >> bit & 15) * 0x00204081U & in_each_byte(1);
        };
        u32 sum_x = 0;
        u32 sum_xx = 0;
        u32 lower_x = 0;
        CUIMG_UNROLL
        for (u32 x = 0; x < brick_columns; x += word_bytes) {
            const u32 columns = 0x03020100 + in_each_byte(x);
            const u32 squares = 0x09040100 + 2 * x * 0x03020100 + in_each_byte(x * x);
            const u32 both_rows = ones_at(x) + ones_at(brick_columns + x);
            sum_x = dot_of_bytes(both_rows, columns, sum_x);
            sum_xx = dot_of_bytes(both_rows, squares, sum_xx);
            lower_x = dot_of_bytes(ones_at(brick_columns + x), columns, lower_x);
        }
        const u32 lower = __popc(brick.lower_row());
        const BlobSums in_brick{static_cast<u32>(__popc(brick.pixels)),
                                sum_x,
                                lower,
                                sum_xx,
                                lower_x,
                                lower,
                                ~static_cast<u32>(__ffs(static_cast<int>(brick.columns())) - 1),
                                brick.upper_row() != 0 ? ~0U : ~1U,
                                static_cast<u32>(31 - __clz(static_cast<int>(brick.columns()))),
                                lower != 0 ? 1U : 0U};
        const BlobSums s =
            in_brick.moved(threadIdx.x % tile_bricks * brick_columns, threadIdx.x / tile_bricks << row_shift);
        const auto low = [](u64 sum) { return static_cast<u32>(sum); };
        return {low(s.area), low(s.x),        low(s.y),       low(s.xx), low(s.xy),
                low(s.yy),   s.inverted_left, s.inverted_top, s.right,   s.bottom};
    }

    CUIMG_DEVICE void add_to(BlobSums& blob, int tile_x, int tile_y) const {
        const auto& v = values;
        const BlobSums s =
            BlobSums{v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7], v[8], v[9]}.moved(tile_x, tile_y);
        atomicAdd(&blob.area, s.area);
        atomicAdd(&blob.x, s.x);
        atomicAdd(&blob.y, s.y);
        atomicAdd(&blob.xx, s.xx);
        atomicAdd(&blob.xy, s.xy);
        atomicAdd(&blob.yy, s.yy);
        atomicMax(&blob.inverted_left, s.inverted_left);
        atomicMax(&blob.inverted_top, s.inverted_top);
        atomicMax(&blob.right, s.right);
        atomicMax(&blob.bottom, s.bottom);
    }
};

// For shared memory. A component has an *id* other than 0, and `spill(id, totals)` adds to its totals in
// global memory.
template <class Totals>
class TileTotals {
    static constexpr int slot_bits = 8;
    static constexpr int slots = 1 << slot_bits;
    static constexpr int count = sizeof(Totals) / sizeof(u32);

public:
    CUIMG_DEVICE void clear() {
        if (threadIdx.x < slots) {
            ids_[threadIdx.x] = 0;
            CUIMG_UNROLL
            for (int i = 0; i < count; ++i) values_[i][threadIdx.x] = 0;
        }
        __syncthreads();
    }

    // All the block's threads add their bricks. `id_of(piece)` is 0 for a piece that does not count.
    template <class IdOf, class Spill>
    CUIMG_DEVICE void add_bricks(Brick brick, int row_shift, const IdOf& id_of, const Spill& spill) {
        // The least id tends to be the largest component's, as that starts highest up.
        const u32 common_id = 0 - warp_maximum(0 - (brick.pixels != 0 ? id_of(0) : 0));
        u32 common_columns = 0;
        brick.for_each_piece([&](int piece, u32 columns) {
            const u32 id = id_of(piece);
            if (id == common_id) {
                common_columns |= columns;
            } else if (id != 0) {
                add(id, Totals::of(brick.within(columns), row_shift), spill);
            }
        });
        if (common_id != 0) {
            Totals common = Totals::of(brick.within(common_columns), row_shift);
            CUIMG_UNROLL
            for (int i = 0; i < count; ++i)
                common.values[i] =
                    i < Totals::sums ? warp_sum(common.values[i]) : warp_maximum(common.values[i]);
            if (lane_index() == 0) add(common_id, common, spill);
        }
        __syncthreads();

        if (threadIdx.x >= slots || ids_[threadIdx.x] == 0) return;
        Totals totals;
        CUIMG_UNROLL
        for (int i = 0; i < count; ++i) totals.values[i] = values_[i][threadIdx.x];
        spill(ids_[threadIdx.x], totals);
    }

private:
    // An id has two slots to choose from.
    template <class Spill>
    CUIMG_DEVICE void add(u32 id, const Totals& totals, const Spill& spill) {
        const auto claims = [&](u32 slot) {
            const u32 owner = atomicCAS(&ids_[slot], 0U, id);
            return owner == 0 || owner == id;
        };
        constexpr u32 golden_ratio = 0x9E3779B1;
        u32 slot = id * golden_ratio >> (32 - slot_bits);
        if (!claims(slot) && !claims(slot ^= 1)) return spill(id, totals);
        CUIMG_UNROLL
        for (int i = 0; i < count; ++i) {
            if (i < Totals::sums) atomicAdd(&values_[i][slot], totals.values[i]);
            if (i >= Totals::sums) atomicMax(&values_[i][slot], totals.values[i]);
        }
    }

    u32 ids_[slots];
    u32 values_[count][slots];
};

}  // namespace cuimg::kernels
