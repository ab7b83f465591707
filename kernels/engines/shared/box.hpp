// A *box* is a rectangle of an image's bytes that a block copies to shared memory, to read it in any order.
#pragma once

#include "kernels/engines/shared/run.hpp"

namespace cuimg::kernels {

// From one row of a box to the next. It is congruent to the image's pitch, so each row keeps its
// misalignment, and can be copied in aligned vectors. An odd number of vectors spreads a column over the
// banks.
CUIMG_FN constexpr int box_stride(int row_bytes, u64 pitch) {
    return (((row_bytes + 2 * vector_bytes - 1) & -vector_bytes) | vector_bytes) +
           static_cast<int>(pitch % vector_bytes);
}

// With room for the first row's misalignment, and for a few words that a load may read past the last.
CUIMG_FN constexpr int box_bytes(int rows, int stride) {
    return (rows * stride + 3 * vector_bytes) & -vector_bytes;
}

}  // namespace cuimg::kernels
