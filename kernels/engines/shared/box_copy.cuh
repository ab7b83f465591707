// Copies a box to shared memory. See box.hpp.
#pragma once

#include "kernels/core/bits.hpp"
#include "kernels/engines/shared/box.hpp"
#include "kernels/engines/shared/staging.cuh"

namespace cuimg::kernels {

// It lies inside its image.
struct SourceBox {
    InputRows image;
    s64 image_row_bytes;
    s64 first_byte;  // In a row.
    int row_bytes;
    u32 top;
    int rows;
};

// `Threads` is a block's threads, or a warp's. Returns the offset in `shared` of the box's first byte.
// finish_vector_copies() and a barrier complete the copy.
template <int Threads>
CUIMG_DEVICE int start_box_copy(const SourceBox& box, int stride, u8* shared) {
    // A power of two of threads share a row. If possible there is one for each vector, at any misalignment.
    const u32 aligned_vectors = divide_rounding_up<u32>(box.row_bytes, vector_bytes);
    const int row_shift = 32 - leading_zeros(lesser<u32>(aligned_vectors, Threads - 1));
    const int threads_per_row = 1 << row_shift;
    const int rows_at_once = Threads >> row_shift;
    const u32 thread = threadIdx.x % Threads;
    // A vector may start before the box and end after it, but not outside the image.
    const auto least_offset = static_cast<int>(greater<s64>(-box.first_byte, -vector_bytes));
    const int most_offset =
        static_cast<int>(lesser<s64>(box.image_row_bytes - box.first_byte, box.row_bytes + vector_bytes)) -
        vector_bytes;

    const u8* const first = box.image.row(box.top) + box.first_byte;
    const int first_row = static_cast<int>(thread >> row_shift);
    const int vector = static_cast<int>(thread & (threads_per_row - 1)) * vector_bytes;
    const u8* from = first + first_row * box.image.pitch;
    u8* to = shared + misalignment(first) + first_row * stride;
    // Most are plain: each thread has one vector of a row, in the same place for all its rows.
    const bool is_plain_box = box.image.pitch % vector_bytes == 0 &&
                              box.row_bytes <= (threads_per_row - 1) * vector_bytes &&
                              least_offset == -vector_bytes && most_offset == box.row_bytes;
    if (is_plain_box) {
        const int offset = vector - misalignment(first);
        SharedAddress target = shared_address(to + offset);
        from += offset;
        CUIMG_KEEP_ROLLED
        for (int left = offset < box.row_bytes ? box.rows - first_row : 0; left > 0; left -= rows_at_once) {
            start_vector_copy(target, from);
            from += rows_at_once * box.image.pitch;
            target = target + rows_at_once * stride;
        }
        return misalignment(first);
    }
    CUIMG_KEEP_ROLLED
    for (int row = first_row; row < box.rows; row += rows_at_once) {
        CUIMG_KEEP_ROLLED
        for (int offset = vector - misalignment(from); offset < box.row_bytes;
             offset += threads_per_row * vector_bytes) {
            if (offset >= least_offset && offset <= most_offset) {
                start_vector_copy(shared_address(to + offset), from + offset);
                continue;
            }
            CUIMG_KEEP_ROLLED
            for (int byte = greater(offset, 0); byte < lesser(offset + vector_bytes, box.row_bytes); ++byte)
                to[byte] = from[byte];
        }
        from += rows_at_once * box.image.pitch;
        to += rows_at_once * stride;
    }
    return misalignment(first);
}

}  // namespace cuimg::kernels
