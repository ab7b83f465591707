#include <cuimg/structuring_element.hpp>

#include <cmath>
#include <cstdlib>

#include "src/base/fail.hpp"
#include "src/graph/nodes/filter_node.hpp"
#include "src/runtime/float_state.hpp"

namespace cuimg {

template <class Has>
StructuringElement StructuringElement::of(const char* caller, Window window, const Has& has) {
    check_window(caller, window, max_shape_window, Parity::any);
    std::array<std::uint64_t, max_shape_window> rows{};
    int pixels = 0;
    for (int y = 0; y < window.height; ++y) {
        for (int x = 0; x < window.width; ++x) {
            if (!has(x, y)) continue;
            rows.at(y) |= std::uint64_t{1} << x;
            ++pixels;
        }
    }
    if (pixels == 0)
        fail(ErrorCode::invalid_argument, caller, "mask is 0 everywhere; a shape needs one pixel at least");
    StructuringElement element(window);
    if (pixels < window.width * window.height) element.rows_ = rows;
    return element;
}

StructuringElement StructuringElement::ellipse(Window window) {
    const StandardFloatState standard_floats;
    const int a = window.width / 2;  // The half axes.
    const int b = window.height / 2;
    return of("StructuringElement::ellipse", window, [&](int x, int y) {
        const double reach = b == 0 ? 0 : a * std::sqrt((b * b - (y - b) * (y - b)) * (1.0 / (b * b)));
        return std::abs(x - a) <= std::nearbyint(reach);
    });
}

StructuringElement StructuringElement::cross(Window window) {
    return of("StructuringElement::cross", window,
              [&](int x, int y) { return x == window.width / 2 || y == window.height / 2; });
}

StructuringElement StructuringElement::from_mask(ConstImageView mask) {
    constexpr const char* caller = "StructuringElement::from_mask";
    check_mask_format(caller, mask);
    if (mask.memory() == Memory::device)
        fail(ErrorCode::memory_mismatch, caller, "mask is in ", mask.memory(), "; it must be on the host");
    return of(caller, mask.size(), [&](int x, int y) { return mask.row<std::uint8_t>(y)[x] != 0; });
}

bool StructuringElement::has(int x, int y) const noexcept {
    if (x < 0 || x >= window_.width || y < 0 || y >= window_.height) return false;
    return !rows_ || ((*rows_)[y] >> x & 1) != 0;
}

}  // namespace cuimg
