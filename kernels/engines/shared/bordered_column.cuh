// How the engines that widen their pixels load a tile: a thread takes part of a column, with its border.
#pragma once

#include "kernels/core/border.hpp"
#include "kernels/engines/shared/run.hpp"

namespace cuimg::kernels {

struct BorderedColumn {
    const InputRows& image;
    int height;
    BorderRule rule;
    s64 index;  // Of the column's sample or pixel in a row. It is `outside` for a column of a constant
                // border.
    int bytes;  // Of that sample or pixel.

    // Calls `put(i, value)` for the rows from `top` on, where i counts from 0. The value is `constant`, or
    // `widened(read(address))`. `AtOnce` rows inside the image have their loads in flight together.
    template <int AtOnce, class Read, class Widen, class Value, class Put>
    CUIMG_DEVICE void load(s64 top, int rows, const Read& read, const Widen& widened, Value constant,
                           const Put& put) const {
        const auto address = [&](s64 y) { return image.row(static_cast<u32>(y)) + index * bytes; };
        const auto begin = static_cast<int>(clamp<s64>(-top, 0, rows));
        const auto end = index == outside ? begin : static_cast<int>(clamp<s64>(height - top, begin, rows));
        CUIMG_KEEP_ROLLED
        for (int first = begin; first < end; first += AtOnce) {
            const u8* from = address(top + first);
            decltype(read(from)) loaded[AtOnce] = {};
            CUIMG_UNROLL
            for (int i = 0; i < AtOnce; ++i, from += image.pitch) {
                if (i < end - first) loaded[i] = read(from);
            }
            CUIMG_UNROLL
            for (int i = 0; i < AtOnce; ++i) {
                if (i < end - first) put(first + i, widened(loaded[i]));
            }
        }

        // The rest are above or below the image, or the whole column is a constant border.
        CUIMG_KEEP_ROLLED
        for (int rest = 0; rest < rows - (end - begin); ++rest) {
            const int row = rest < begin ? rest : rest + (end - begin);
            const s64 y = index == outside ? outside : border_index(top + row, height, rule);
            put(row, y == outside ? constant : widened(read(address(y))));
        }
    }
};

}  // namespace cuimg::kernels
