// Which bytes a view covers.
#pragma once

#include <cuimg/image_view.hpp>

#include <cstddef>

namespace cuimg {

// From the first byte to the last, gaps included.
inline std::size_t span_bytes(const ImageLayout& layout) {
    return layout.empty()
               ? 0
               : static_cast<std::size_t>(layout.height() - 1) * layout.pitch() + layout.row_bytes();
}

// Whether two views of one size are the same pixels in the same format.
bool identical(ConstImageView a, ConstImageView b);

// Whether a byte belongs to a pixel of both views. The gaps between rows belong to neither.
bool share_bytes(ConstImageView a, ConstImageView b);

}  // namespace cuimg
