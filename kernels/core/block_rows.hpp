// Finds a block's row and column in a grid whose blocks are all counted along x.
#pragma once

#include "kernels/core/base.hpp"

namespace cuimg::kernels {

struct BlockPlace {
    u32 column;
    u32 row;
};

class BlockRows {
public:
    BlockRows() = default;
    CUIMG_FN explicit BlockRows(u32 per_row) : per_row_(per_row), reciprocal_(~0U / per_row) {}

    CUIMG_FN u32 per_row() const { return per_row_; }

    CUIMG_FN BlockPlace place_of(u32 block) const {
        // A division would take 20 instructions. This quotient is at most one too small.
        auto row = static_cast<u32>(u64{block} * reciprocal_ >> 32);
        if (block - row * per_row_ >= per_row_) ++row;
        return {block - row * per_row_, row};
    }

private:
    u32 per_row_;
    u32 reciprocal_;  // With 32 fraction bits, and rounded down.
};

}  // namespace cuimg::kernels
