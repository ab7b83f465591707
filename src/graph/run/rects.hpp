// Arithmetic on the rectangles of an image.
#pragma once

#include <cuimg/geometry.hpp>

#include <algorithm>
#include <cstdint>

namespace cuimg {

inline Rect all_of(Size size) {
    return {0, 0, size.width, size.height};
}

inline Size size_of_rect(Rect rect) {
    return {rect.width, rect.height};
}

inline bool is_empty(Rect rect) {
    return rect.width == 0 || rect.height == 0;
}

// The right and bottom edges are past the last pixel.
inline Rect between_edges(std::int64_t left, std::int64_t top, std::int64_t right, std::int64_t bottom) {
    return {static_cast<int>(left), static_cast<int>(top), static_cast<int>(right - left),
            static_cast<int>(bottom - top)};
}

// The smallest rectangle that holds both.
inline Rect around_both(Rect a, Rect b) {
    if (is_empty(a) || is_empty(b)) return is_empty(a) ? b : a;
    return between_edges(std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x + a.width, b.x + b.width),
                         std::max(a.y + a.height, b.y + b.height));
}

// The pixels of a chroma plane that serve these of the full image.
inline Rect halved(Rect full) {
    const auto half_up = [](std::int64_t edge) { return (edge + 1) / 2; };
    return between_edges(full.x / 2, full.y / 2, half_up(full.x + full.width), half_up(full.y + full.height));
}

// The pixels of the full image that these of its chroma plane serve.
inline Rect doubled(Rect half, Size full) {
    const auto twice = [](std::int64_t edge, int limit) { return std::min<std::int64_t>(2 * edge, limit); };
    return between_edges(twice(half.x, full.width), twice(half.y, full.height),
                         twice(half.x + half.width, full.width), twice(half.y + half.height, full.height));
}

// The same part of an image of another size. Rectangles that tile the one image give ones that tile the
// other, so some of those may be empty.
inline Rect in_proportion(Rect rect, Size from, Size to) {
    const auto x = [&](std::int64_t edge) { return edge * to.width / from.width; };
    const auto y = [&](std::int64_t edge) { return edge * to.height / from.height; };
    return between_edges(x(rect.x), y(rect.y), x(rect.x + rect.width), y(rect.y + rect.height));
}

}  // namespace cuimg
