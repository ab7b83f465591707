// Which pixel a filter sees past an image's edge.
#pragma once

#include "kernels/core/base.hpp"

namespace cuimg::kernels {

enum class BorderRule { reflect101, replicate };

// The index in [0, length) that stands in for `index`.
CUIMG_FN s64 border_index(s64 index, s64 length, BorderRule rule) {
    // An image smaller than the filter is reflected more than once.
    while (index < 0 || index >= length) {
        if (rule == BorderRule::replicate || length == 1) return index < 0 ? 0 : length - 1;
        index = index < 0 ? -index : 2 * (length - 1) - index;
    }
    return index;
}

}  // namespace cuimg::kernels
