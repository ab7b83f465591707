// How the gather engine divides its work. It runs every step that takes pixels from other places: resizes,
// warps and remaps, which are *resamplings*, and crops, flips, turns and pads, which are *moves*.
//
//   source images -> pointwise steps and moves -> one resampling -> pointwise steps and moves -> sink
//   \__________________ source ______________/
//
// A block makes one *patch* of the output. It first computes the *box* of source pixels that the patch reads,
// once each, into shared memory. A warp then takes 32 columns of the patch, and each lane goes down its
// column a *quad* of four pixels at a time. Where a box would be too large, or mostly unused, the lanes
// compute the source at each tap instead. Pillow's resize of bytes never has one: see byte_passes.cuh.
//
// All coordinates are those of whole images, of which a strip has only a part.
#pragma once

#include "kernels/core/bits.hpp"
#include "kernels/core/block_rows.hpp"
#include "kernels/engines/pointwise/layout.hpp"

namespace cuimg::kernels {

inline constexpr int quad_pixels = pixel_group;
inline constexpr int most_gather_warps = 8;
inline constexpr int most_gather_threads = most_gather_warps * warp_size;
inline constexpr int most_patch_columns = 4 * warp_size;
inline constexpr int most_patch_rows = 32;

// A rectangle of pixels. `right` and `bottom` are past the last.
struct Bounds {
    int left;
    int top;
    int right;
    int bottom;

    CUIMG_FN int columns() const { return right - left; }
    CUIMG_FN int rows() const { return bottom - top; }
    CUIMG_FN bool is_empty() const { return left >= right || top >= bottom; }
    CUIMG_FN bool has(PixelPlace place) const {
        return place.x >= left && place.x < right && place.y >= top && place.y < bottom;
    }
    CUIMG_FN PixelPlace nearest(PixelPlace place) const {
        return {clamp(place.x, left, right - 1), clamp(place.y, top, bottom - 1)};
    }
    CUIMG_FN Bounds around(const Bounds& other) const {
        return {lesser(left, other.left), lesser(top, other.top), greater(right, other.right),
                greater(bottom, other.bottom)};
    }
    // It may be empty.
    CUIMG_FN Bounds within(const Bounds& other) const {
        return {greater(left, other.left), greater(top, other.top), lesser(right, other.right),
                lesser(bottom, other.bottom)};
    }
};

// The patches that cover some pixels of an output. Each starts at a multiple of its size.
struct PatchGrid {
    // Of an output, so that 32 bits can count its patches.
    static constexpr s64 most_pixels = s64{1} << 38;

    Bounds wanted;
    int columns;        // Of a patch: a power of two, from quad_pixels to most_patch_columns.
    int rows;           // A power of two, from quad_pixels to most_patch_rows.
    int rows_per_warp;  // Likewise.
    BlockRows blocks;
    u32 patches;
    int column_shift;  // The logarithm of the lanes that are side by side in a patch.

    CUIMG_FN static PatchGrid of(const Bounds& wanted, int columns, int rows, int rows_per_warp) {
        const auto count = [](int first, int end, int side) {
            return static_cast<u32>((end - 1) / side - first / side + 1);
        };
        const u32 per_row = count(wanted.left, wanted.right, columns);
        return {wanted,
                columns,
                rows,
                rows_per_warp,
                BlockRows(per_row),
                per_row * count(wanted.top, wanted.bottom, rows),
                31 - leading_zeros(static_cast<u32>(greater(columns, int{warp_size})))};
    }

    CUIMG_FN PixelPlace corner_of(u32 patch) const {
        const BlockPlace place = blocks.place_of(patch);
        return {(wanted.left & -columns) + static_cast<int>(place.column) * columns,
                (wanted.top & -rows) + static_cast<int>(place.row) * rows};
    }
};

// In a box, a pixel has a *slot* that one instruction can load, or for 12 bytes three.
CUIMG_FN constexpr int slot_bytes(int pixel_bytes) {
    return pixel_bytes <= 2 ? pixel_bytes : round_up(pixel_bytes, word_bytes);
}

// From one row of a box to the next. An odd number of units spreads a column over the banks.
CUIMG_FN constexpr int slot_stride(int columns, int slot, int unit) {
    return (divide_rounding_up(columns * slot, unit) | 1) * unit;
}

// Whole quads widen a box by at most so many columns or, after a turn, rows.
inline constexpr int most_box_widening = 2 * (quad_pixels - 1);

// The bytes that shared memory's banks span. With a stride that is a multiple of it, a pixel's bank depends
// only on its column.
inline constexpr int all_banks_bytes = warp_size * word_bytes;

inline constexpr int cache_line_bytes = 128;

// A thread takes at most one quad of a box's row.
inline constexpr int longest_box_side = most_gather_threads * quad_pixels;

// A box's arithmetic is in 32 bits, so larger images go without.
inline constexpr int longest_boxed_side = 1 << 24;

// What a block needs to know of its source, apart from the images.
struct SourceLimits {
    Bounds readable;  // The pixels of the resampling's input that the source can compute.
    // A load of a whole quad may touch the bytes of so many more columns and rows on each side.
    int margin_columns;
    int margin_rows;
    int width;  // Of the source's images, but for chroma planes.
    int height;
    int box_room;            // In bytes of shared memory.
    bool is_aligned;         // Whether the rows of all the source's images start at whole vectors.
    int prefetch_step;       // So many columns of any of those images are at most a cache line.
    u32 prefetching_blocks;  // The blocks below this index prefetch before they wait for the previous kernel.
    bool signals_after_box;  // If not, a block lets the next kernel start as soon as its own wait is over.
};

struct GatherArguments {
    PatchGrid grid;
    SourceLimits limits;
    InputRows inputs[max_fused_inputs];
    OutputRows outputs[max_planes];
};

// A kernel of the library's: one resampling or one pad, from an image to an image.
template <class AnySettings, class AnyElement>
struct Gathering {
    using Settings = AnySettings;
    using Element = AnyElement;
};

template <class Settings>
struct GatheringsBy {
    template <class T>
    using Of = TypeList<Gathering<Settings, Pixel<T, 1>>, Gathering<Settings, Pixel<T, 2>>,
                        Gathering<Settings, Pixel<T, 3>>, Gathering<Settings, Pixel<T, 4>>>;
};

using BlendedTypes = TypeList<u8, u16, s16, f16, f32>;

// For each of the sample types, with one to four channels.
template <class Settings, class Types>
using Gatherings = JoinEach<GatheringsBy<Settings>::template Of, Types>;

}  // namespace cuimg::kernels
