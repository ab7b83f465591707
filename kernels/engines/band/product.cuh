// A warp's product of byte matrices, in the layout of PTX's mma.m16n8k32. Lane 4g + t holds:
//
//     a[0], a[1]: of A's rows g and g + 8, columns 4t to 4t + 3; a[2], a[3]: the same from column 16 + 4t on
//     b[0], b[1]: of B's column g, rows 4t to 4t + 3, and those from 16 + 4t on
//     sums:       of the product's row g, columns 2t and 2t + 1; and then the same of row g + 8
#pragma once

#include "kernels/core/byte_words.hpp"
#include "kernels/engines/band/layout.hpp"
#include "kernels/engines/shared/staging.cuh"

namespace cuimg::kernels {

CUIMG_DEVICE int lane_g() {
    return lane_index() / 4;
}
CUIMG_DEVICE int lane_t() {
    return lane_index() % 4;
}

// Without tensor cores.
CUIMG_DEVICE void add_by_dot_products(u32 (&sums)[4], const Vector& a, const u32 (&b)[2]) {
    CUIMG_KEEP_ROLLED
    for (int t = 0; t < 4; ++t) {
        CUIMG_UNROLL
        for (int half = 0; half < 2; ++half) {
            const u32 rows[]{from_lane(a[2 * half], 4 * lane_g() + t),
                             from_lane(a[2 * half + 1], 4 * lane_g() + t)};
            const u32 columns[]{from_lane(b[half], 8 * lane_t() + t),
                                from_lane(b[half], 8 * lane_t() + 4 + t)};
            CUIMG_UNROLL
            for (int i = 0; i < 4; ++i) sums[i] = dot_of_bytes(rows[i / 2], columns[i % 2], sums[i]);
        }
    }
}

template <BandArithmetic Arithmetic>
CUIMG_DEVICE void add_product(u32 (&sums)[4], const Vector& a, const u32 (&b)[2]) {
    if constexpr (Arithmetic == BandArithmetic::dot_products) {
        add_by_dot_products(sums, a, b);
    } else {
#if __CUDA_ARCH__ >= 800
        asm("mma.sync.aligned.m16n8k32.row.col.s32.u8.u8.s32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, "
            "{%0, %1, %2, %3};"
            : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])
            : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
#elif __CUDA_ARCH__ >= 750
        CUIMG_UNROLL
        for (int i = 0; i < 4; ++i) {
            asm("mma.sync.aligned.m8n8k16.row.col.s32.u8.u8.s32 {%0, %1}, {%2}, {%3}, {%0, %1};"
                : "+r"(sums[i % 2 * 2]), "+r"(sums[i % 2 * 2 + 1])
                : "r"(a[i]), "r"(b[i / 2]));
        }
#else
        add_by_dot_products(sums, a, b);
#endif
    }
}

// The same for only the first 16 of A's columns and of B's rows.
CUIMG_DEVICE void add_half_product(u32 (&sums)[4], const u32 (&a)[2], u32 b) {
#if __CUDA_ARCH__ >= 800
    asm("mma.sync.aligned.m16n8k16.row.col.s32.u8.u8.s32 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
        : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])
        : "r"(a[0]), "r"(a[1]), "r"(b));
#else
    add_product<BandArithmetic::tensor_cores>(sums, {a[0], a[1], 0, 0}, {b, 0});
#endif
}

// Two B operands from shared memory. Each of their 16 columns is 32 bytes there, and the next is `pitch`
// bytes on.
CUIMG_DEVICE void load_operands_by_words(u32 (&b)[2][2], const u8* first, int pitch) {
    CUIMG_UNROLL
    for (int i = 0; i < 4; ++i)
        b[i / 2][i % 2] =
            load<u32>(first + (i / 2 * 8 + lane_g()) * pitch + i % 2 * vector_bytes + lane_t() * word_bytes);
}

template <BandArithmetic Arithmetic>
CUIMG_DEVICE void load_operands(u32 (&b)[2][2], const u8* first, int pitch) {
    if constexpr (Arithmetic == BandArithmetic::dot_products) {
        load_operands_by_words(b, first, pitch);
    } else {
#if __CUDA_ARCH__ >= 750
        const u8* const mine =
            first + (lane_index() / 16 * 8 + lane_index() % 8) * pitch + lane_index() / 8 % 2 * vector_bytes;
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(b[0][0]), "=r"(b[0][1]), "=r"(b[1][0]), "=r"(b[1][1])
                     : "r"(shared_address(mine).bits)
                     : "memory");
#else
        load_operands_by_words(b, first, pitch);
#endif
    }
}

}  // namespace cuimg::kernels
