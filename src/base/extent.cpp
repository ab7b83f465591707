#include "src/base/extent.hpp"

#include <cstdint>
#include <utility>

namespace cuimg {

bool identical(ConstImageView a, ConstImageView b) {
    return a.data() == b.data() && a.format() == b.format() && (a.pitch() == b.pitch() || a.height() == 1);
}

bool share_bytes(ConstImageView a, ConstImageView b) {
    if (a.empty() || b.empty()) return false;
    const auto address = [](ConstImageView view) { return reinterpret_cast<std::uintptr_t>(view.data()); };
    if (address(a) > address(b)) std::swap(a, b);

    // With equal pitches, all of b's rows lie alike relative to a's rows, so checking the first is enough.
    const int rows = a.pitch() == b.pitch() ? 1 : b.height();
    std::size_t start = address(b) - address(a);
    for (int y = 0; y < rows && start < span_bytes(a); ++y, start += b.pitch()) {
        const std::size_t column = start % a.pitch();
        if (column < a.row_bytes() || column + b.row_bytes() > a.pitch()) return true;
    }
    return false;
}

}  // namespace cuimg
