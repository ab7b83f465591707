/// @file
/// Sizes, regions and positions, in pixels.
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

/// One pixel, by its column and row.
struct PixelPlace {
    int x = 0;
    int y = 0;
};

/// A position that may lie between pixels, in OpenCV's coordinates: the centre of the top left pixel is
/// (0, 0). Warps and blobs use it. A tensor's Point differs by half a pixel, and has (0.5, 0.5) there.
struct PixelPoint {
    double x = 0;
    double y = 0;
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
