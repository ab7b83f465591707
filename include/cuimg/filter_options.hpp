/// @file
/// What the filters have in common.
///
/// They take u8, u16, s16 and f32 with 1 to 4 channels, and filter each channel on its own. An output must
/// not overlap the input. They are right on images smaller than their window. Most need no working memory;
/// UsingScratch lists those that do.
#pragma once

#include <cuimg/geometry.hpp>
#include <cuimg/options.hpp>
#include <cuimg/per_channel.hpp>
#include <cuimg/scratch.hpp>

namespace cuimg {

/// The most pixels on a side of a Window, unless the filter has a limit of its own, such as max_box_window.
inline constexpr int max_window = 31;

/// The pixels that a filter looks at. The output pixel is at `(width / 2, height / 2)` in it.
struct Window {
    int width;
    int height;

    /// A square.
    constexpr Window(int side) noexcept : width(side), height(side) {}
    /// A fraction is most likely meant as a Gaussian's sigma.
    template <class Real, std::enable_if_t<std::is_floating_point_v<Real>, int> = 0>
    [[deprecated(
        "a window's side is a whole number of pixels; for a sigma, write gaussian_blur(src, dst, 7, "
        "Sigma{1.5})")]] constexpr Window(Real side) noexcept
        : Window(static_cast<int>(side)) {}
    constexpr Window(int columns, int rows) noexcept : width(columns), height(rows) {}
    constexpr Window(Size size) noexcept : width(size.width), height(size.height) {}
};

/// What a filter sees past the edge of a row `abcd`. A region is a whole image, unless a Parent is given.
enum class Border {
    reflect101,  ///< `cb|abcd|cb`
    replicate,   ///< `aa|abcd|dd`
    reflect,     ///< `ba|abcd|dc`
    wrap,        ///< `cd|abcd|ab`
    constant,    ///< `00|abcd|00`, or a ConstantBorder's value.
};

/// Border::constant with this value, rounded and saturated to the input's type.
struct ConstantBorder {
    Scalar value;
};

/// The image that `src` is a roi() of. The filter then reads past the edges of `src` into this, as OpenCV's
/// do, and the border starts at this image's edges. `dst` must not overlap it.
///
///     gaussian_blur(photo.roi(face), blurred_face, 15, Parent{photo});
///
/// It is for direct calls. In a pipeline, put a crop() after the filter.
struct Parent {
    ConstImageView image;
};

namespace detail {
template <class Option>
inline constexpr bool is_filter_option =
    is_one_of<Option, Border, ConstantBorder, Parent, UsingScratch, Mask, Alpha>;
}

/// The options of a filter.
struct FilterOptions : WriteOptions {
    Border border = Border::reflect101;
    Scalar border_value = 0;
    std::optional<ConstImageView> parent;
    Scratch* scratch = nullptr;

    FilterOptions() = default;

    /// From any of a Border or ConstantBorder, a Parent, a UsingScratch, a Mask and an Alpha.
    template <class... Options, class = std::enable_if_t<(detail::is_filter_option<Options> && ...)>>
    FilterOptions(const Options&... options) {
        (set(options), ...);
    }

protected:
    using WriteOptions::set;
    void set(Border option) { border = option; }
    void set(const ConstantBorder& option) {
        border = Border::constant;
        border_value = option.value;
    }
    void set(const Parent& option) { parent = option.image; }
    void set(UsingScratch option) { scratch = &option.scratch; }
};

/// The options of the filters whose border is Border::replicate unless they say otherwise, as in OpenCV.
struct ReplicatingOptions : FilterOptions {
    ReplicatingOptions() : FilterOptions(Border::replicate) {}
    /// Keeps the border of `options`, even if that is the default of FilterOptions.
    ReplicatingOptions(const FilterOptions& options) : FilterOptions(options) {}

    /// From what makes FilterOptions.
    template <class... Options, class = std::enable_if_t<(detail::is_filter_option<Options> && ...)>>
    ReplicatingOptions(const Options&... options) : FilterOptions(Border::replicate, options...) {}
};

}  // namespace cuimg
