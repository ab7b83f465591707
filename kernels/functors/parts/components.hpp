// What the GPU and the CPU both know about connected components.
#pragma once

#include "kernels/core/base.hpp"

namespace cuimg::kernels {

// The areas of the components that count. Both ends are included.
struct AreaBounds {
    u32 least = 0;
    u32 greatest = ~0U;

    CUIMG_FN bool has(u32 area) const { return area >= least && area <= greatest; }
    CUIMG_FN bool has_all() const { return least <= 1 && greatest == ~0U; }
};

// The sums over a blob's pixels, and its box. Without any pixel every member is 0.
struct alignas(16) BlobSums {
    u64 area;
    u64 x;
    u64 y;
    u64 xx;
    u64 xy;
    u64 yy;
    // The greatest ~x and ~y, so that all four sides are maxima.
    u32 inverted_left;
    u32 inverted_top;
    u32 right;
    u32 bottom;

    // The same pixels, so much further right and down. It computes modulo 2^64, so it can also move them
    // back.
    CUIMG_FN BlobSums moved(s64 columns, s64 rows) const {
        const auto dx = static_cast<u64>(columns);
        const auto dy = static_cast<u64>(rows);
        return {area,
                x + area * dx,
                y + area * dy,
                xx + (2 * x + area * dx) * dx,
                xy + y * dx + (x + area * dx) * dy,
                yy + (2 * y + area * dy) * dy,
                inverted_left - static_cast<u32>(dx),
                inverted_top - static_cast<u32>(dy),
                right + static_cast<u32>(dx),
                bottom + static_cast<u32>(dy)};
    }
};

// The first blobs of an image. On the GPU the sums past `*count` must be 0, so each search starts by clearing
// those of the one before.
struct BlobList {
    u32* count;  // Of all the image's blobs, which may be more than `room`.
    BlobSums* sums;
    u32 room;
};

}  // namespace cuimg::kernels
