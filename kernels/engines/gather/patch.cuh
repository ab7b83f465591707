// A lane's part of its block's patch, and how it stores its quads in an image.
#pragma once

#include "kernels/engines/gather/quad.cuh"
#include "kernels/engines/shared/collectives.cuh"

namespace cuimg::kernels {

// Columns and rows count from the patch's corner. A lane or a row that is not wanted computes the nearest
// pixel that is, and does not store it.
struct PatchLane {
    PixelPlace corner;
    Bounds wanted;
    int column;
    int first_row;  // Both are multiples of quad_pixels, unless the wanted rows end before.
    int end_row;
    bool warp_has_all_columns;

    CUIMG_DEVICE PatchLane(const PatchGrid& grid, u32 patch) : corner(grid.corner_of(patch)) {
        wanted = Bounds{grid.wanted.left - corner.x, grid.wanted.top - corner.y, grid.wanted.right - corner.x,
                        grid.wanted.bottom - corner.y}
                     .within({0, 0, grid.columns, grid.rows});
        const int first_thread = warp_index<most_gather_threads / warp_size>() * warp_size;
        const int left = first_thread & (grid.columns - 1);
        const int top = (first_thread >> (__ffs(grid.columns) - 1)) * grid.rows_per_warp;
        column = left + lane_index();
        first_row = greater(top, wanted.top & -quad_pixels);
        const bool has_columns = left < wanted.right && left + warp_size > wanted.left;
        end_row = has_columns ? lesser(top + grid.rows_per_warp, wanted.bottom) : 0;
        warp_has_all_columns = left >= wanted.left && left + warp_size <= wanted.right;
    }

    // In the output.
    CUIMG_DEVICE PixelPlace nearest_wanted(int any_column, int row) const {
        const PixelPlace inside = wanted.nearest({any_column, row});
        return {corner.x + inside.x, corner.y + inside.y};
    }
};

// A lane's quad of the output: its column in the four rows from `row` on.
struct QuadTarget {
    const PatchLane& lane;
    int row;

    CUIMG_DEVICE Scattered places() const {
        Scattered at;
        CUIMG_UNROLL
        for (int i = 0; i < quad_pixels; ++i) at.places[i] = lane.nearest_wanted(lane.column, row + i);
        return at;
    }

    CUIMG_DEVICE PixelPlace first() const { return {lane.corner.x + lane.column, lane.corner.y + row}; }
    CUIMG_DEVICE bool wants(int pixel) const { return lane.wanted.has({lane.column, row + pixel}); }
    // Whether every pixel of every lane of the warp is wanted.
    CUIMG_DEVICE bool is_whole() const {
        return lane.warp_has_all_columns && row >= lane.wanted.top && row + quad_pixels <= lane.wanted.bottom;
    }
};

// Calls `finish(target, make(row))` for each of the lane's quads. A kernel has this loop once with a box and
// once without, so that neither holds registers for the other.
template <class Make, class Finish>
CUIMG_DEVICE void for_each_quad(const PatchLane& lane, const Finish& finish, const Make& make) {
    CUIMG_KEEP_ROLLED
    for (int row = lane.first_row; row < lane.end_row; row += quad_pixels)
        finish(QuadTarget{lane, row}, make(row));
}

// What one warp works out for its block, in shared memory. Several copies of the engine in a kernel share it.
template <class Plan>
CUIMG_DEVICE Plan& plan_of_block() {
    __shared__ Plan plan;
    return plan;
}

// The smallest rectangle that holds each lane's.
CUIMG_DEVICE Bounds around_all_lanes(const Bounds& own) {
    return {warp_minimum(own.left), warp_minimum(own.top), warp_maximum(own.right), warp_maximum(own.bottom)};
}

// Each lane has four bytes of a column. Of every four lanes, lane i gets their four bytes of row i.
CUIMG_DEVICE u32 columns_to_rows(u32 bytes) {
    bytes = __byte_perm(bytes, __shfl_xor_sync(~0U, bytes, 1), (lane_index() & 1) != 0 ? 0x3715 : 0x6240);
    return __byte_perm(bytes, __shfl_xor_sync(~0U, bytes, 2), (lane_index() & 2) != 0 ? 0x3276 : 0x5410);
}

// All the warp's lanes must call it.
template <class AnyQuad>
CUIMG_DEVICE void store_quad(const OutputRows& image, const QuadTarget& target, const AnyQuad& any_quad) {
    using Element = typename AnyQuad::Element;
    using Sample = Bits<SampleOf<Element>>;
    constexpr int bytes = size_of<Element>;
    const Quad<Element> quad = any_quad.apart();
    u8* const first = address_of(image, target.first(), bytes);
    const int of_four = lane_index() % 4;
    if constexpr (bytes == 1) {
        if (target.is_whole() && image.aligned_to(word_bytes))
            return store(first + of_four * (image.pitch - 1), columns_to_rows(any_quad.packet()[0]));
    } else if constexpr (bytes == 3) {
        // Four pixels are three words. Of every four lanes, the first three each write one, which ends with
        // bytes of the next lane's pixel.
        if (target.is_whole() && image.aligned_to(word_bytes)) {
            u8* word = first + of_four;
            CUIMG_UNROLL
            for (int i = 0; i < quad_pixels; ++i, word += image.pitch) {
                const u32 own = quad.pixels[i][0];
                const u32 joined = __byte_perm(own, __shfl_down_sync(~0U, own, 1), 0x654210 >> 4 * of_four);
                if (of_four < 3) store(word, joined);
            }
            return;
        }
    }
    const auto for_each_wanted = [&](const auto& put) CUIMG_ALWAYS_INLINE {
        u8* pixel = first;
        CUIMG_UNROLL
        for (int i = 0; i < quad_pixels; ++i, pixel += image.pitch) {
            if (target.wants(i)) put(pixel, quad.pixels[i]);
        }
    };
    if (has_whole_pixels<Element>(image))
        return for_each_wanted(
            [](u8* to, const PixelWords<Element>& pixel) { store_unit<bytes>(to, pixel); });
    for_each_wanted([](u8* to, const PixelWords<Element>& pixel) {
        CUIMG_UNROLL
        for (int c = 0; c < channels_of<Element>; ++c) {
            constexpr int per_word = samples_per_word<Sample>;
            store(to + c * sizeof(Sample),
                  static_cast<Sample>(pixel[c / per_word] >> c % per_word * 8 * sizeof(Sample)));
        }
    });
}

}  // namespace cuimg::kernels
