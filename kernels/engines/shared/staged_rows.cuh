// Writes a rectangle that a block has made in shared memory.
#pragma once

#include "kernels/engines/shared/staging.cuh"

namespace cuimg::kernels {

// Each of the `rows` rows has `bytes` bytes, of at most `MostBytes`, and goes to `target(row)`, at any
// alignment. In shared memory the rows are `Stride` apart, and a word past the last can be read. It needs a
// barrier before it.
template <int Threads, int MostBytes, int Stride, class Target>
CUIMG_DEVICE void write_staged_rows(const u8* staged, int rows, int bytes, const Target& target) {
    constexpr u32 slots = MostBytes / vector_bytes + 1;  // The aligned vectors that a row may touch.
    CUIMG_KEEP_ROLLED
    for (u32 index = threadIdx.x; index < rows * slots; index += Threads) {
        const auto row = static_cast<int>(index / slots);
        const u8* from = staged + row * Stride;
        u8* to = target(row);
        const int offset = static_cast<int>(index % slots) * vector_bytes - misalignment(to);
        if (offset >= 0 && offset + vector_bytes <= bytes) {
            const bool is_aligned = Stride % vector_bytes == 0 && misalignment(to) == 0;
            store(to + offset, is_aligned ? load<Vector>(from + offset) : load_skewed<Vector>(from, offset));
        } else {
            CUIMG_KEEP_ROLLED
            for (int byte = greater(offset, 0); byte < lesser(offset + vector_bytes, bytes); ++byte)
                to[byte] = from[byte];
        }
    }
}

}  // namespace cuimg::kernels
