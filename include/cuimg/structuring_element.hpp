/// @file
/// The shapes that morphology works with.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/filter_options.hpp>
#include <cuimg/image_view.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <type_traits>

namespace cuimg {

/// The most pixels on a side of a StructuringElement that is a rectangle.
inline constexpr int max_rectangle_window = 255;
/// The same for any other shape.
inline constexpr int max_shape_window = 63;

/// The pixels of a Window that an erosion or a dilation looks at.
///
///     open(mask, clean, 5);                                // A square.
///     open(mask, clean, StructuringElement::ellipse(15));  // A disc.
class CUIMG_API StructuringElement {
public:
    /// @name A rectangle
    /// @{
    StructuringElement(Window window) noexcept : window_(window) {}
    StructuringElement(int side) noexcept : window_(side) {}
    StructuringElement(int columns, int rows) noexcept : window_(columns, rows) {}
    StructuringElement(Size size) noexcept : window_(size) {}
    template <class Real, std::enable_if_t<std::is_floating_point_v<Real>, int> = 0>
    StructuringElement(Real side) = delete;  // A side is a whole number.
    /// @}

    /// OpenCV's `MORPH_ELLIPSE`.
    /// @throws Error if a side is past max_shape_window, as do the next two.
    static StructuringElement ellipse(Window window);
    /// The row and the column of the output pixel.
    static StructuringElement cross(Window window);
    /// The pixels where a u8c1 image on the host is not 0. There must be one at least. They are copied.
    static StructuringElement from_mask(ConstImageView mask);

    Window window() const noexcept { return window_; }
    bool is_rectangle() const noexcept { return !rows_; }
    /// For any x and y, counted from the window's corner.
    bool has(int x, int y) const noexcept;

private:
    template <class Has>
    static StructuringElement of(const char* caller, Window window, const Has& has);

    Window window_;
    std::optional<std::array<std::uint64_t, max_shape_window>> rows_;  // Bit x of each is column x.
};

}  // namespace cuimg
