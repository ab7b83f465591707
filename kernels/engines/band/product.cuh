// The band engine's products, and how their operands are loaded. byte_product.cuh has their layout.
#pragma once

#include "kernels/engines/band/layout.hpp"
#include "kernels/engines/shared/byte_product.cuh"

namespace cuimg::kernels {

template <BandArithmetic Arithmetic>
CUIMG_DEVICE void add_product(u32 (&sums)[4], const Vector& a, const u32 (&b)[2]) {
    if constexpr (Arithmetic == BandArithmetic::dot_products) {
        add_by_dot_products<u8>(sums, a, b);
    } else {
        add_byte_product<u8>(sums, a, b);
    }
}

// The same for only the first 16 of A's columns and of B's rows.
CUIMG_DEVICE void add_half_product(u32 (&sums)[4], const u32 (&a)[2], u32 b) {
#if __CUDA_ARCH__ >= 800
    asm("mma.sync.aligned.m16n8k16.row.col.s32.u8.u8.s32 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
        : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])
        : "r"(a[0]), "r"(a[1]), "r"(b));
#else
    add_byte_product<u8>(sums, {a[0], a[1], 0, 0}, {b, 0});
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
