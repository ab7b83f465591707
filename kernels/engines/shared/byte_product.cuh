// A warp's product of byte matrices, in the layout of PTX's mma.m16n8k32. Lane 4g + t holds:
//
//     a[0], a[1]: of A's rows g and g + 8, columns 4t to 4t + 3; a[2], a[3]: the same from column 16 + 4t on
//     b[0], b[1]: of B's column g, rows 4t to 4t + 3, and those from 16 + 4t on
//     sums:       of the product's row g, columns 2t and 2t + 1; and then the same of row g + 8
//
// A's bytes are u8 or s8, and B's are u8.
#pragma once

#include "kernels/core/byte_words.hpp"
#include "kernels/engines/shared/staging.cuh"

namespace cuimg::kernels {

CUIMG_DEVICE int lane_g() {
    return lane_index() / 4;
}
CUIMG_DEVICE int lane_t() {
    return lane_index() % 4;
}

// Without tensor cores.
template <class A>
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
            for (int i = 0; i < 4; ++i) sums[i] = dot_of_bytes<A>(rows[i / 2], columns[i % 2], sums[i]);
        }
    }
}

// With the tensor cores, if the architecture has them.
template <class A>
CUIMG_DEVICE void add_byte_product(u32 (&sums)[4], const Vector& a, const u32 (&b)[2]) {
#if __CUDA_ARCH__ >= 800
#define CUIMG_BYTE_PRODUCT(TYPE)                                     \
    asm("mma.sync.aligned.m16n8k32.row.col.s32." TYPE                \
        ".u8.s32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, "     \
        "{%0, %1, %2, %3};"                                          \
        : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3]) \
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]))
#elif __CUDA_ARCH__ >= 750
#define CUIMG_BYTE_PRODUCT(TYPE)                                                               \
    CUIMG_UNROLL                                                                               \
    for (int i = 0; i < 4; ++i)                                                                \
    asm("mma.sync.aligned.m8n8k16.row.col.s32." TYPE ".u8.s32 {%0, %1}, {%2}, {%3}, {%0, %1};" \
        : "+r"(sums[i % 2 * 2]), "+r"(sums[i % 2 * 2 + 1])                                     \
        : "r"(a[i]), "r"(b[i / 2]))
#else
#define CUIMG_BYTE_PRODUCT(TYPE) add_by_dot_products<A>(sums, a, b)
#endif
    if constexpr (is_same<A, s8>) {
        CUIMG_BYTE_PRODUCT("s8");
    } else {
        CUIMG_BYTE_PRODUCT("u8");
    }
#undef CUIMG_BYTE_PRODUCT
}

}  // namespace cuimg::kernels
