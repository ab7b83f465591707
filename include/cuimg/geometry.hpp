/// @file
/// Sizes and regions, in pixels.
#pragma once

namespace cuimg {

/// An image's extent.
struct Size {
    int width = 0;
    int height = 0;
};

/// A region, by its top left pixel and its extent.
struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

constexpr bool operator==(Size a, Size b) noexcept {
    return a.width == b.width && a.height == b.height;
}
constexpr bool operator!=(Size a, Size b) noexcept {
    return !(a == b);
}

constexpr bool operator==(Rect a, Rect b) noexcept {
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}
constexpr bool operator!=(Rect a, Rect b) noexcept {
    return !(a == b);
}

}  // namespace cuimg
