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
    Window(Real side) = delete;  // A side is a whole number. For a sigma, write Sigma{1.5}.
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

template <>
struct Setting<Border> {
    std::optional<Border> border;  ///< Left out, a filter has Border::reflect101 unless it says otherwise.
    Scalar border_value = 0;

    Setting() = default;
    Setting(Border option) : border(option) {}
    Setting(const ConstantBorder& option) : border(Border::constant), border_value(option.value) {}
};

/// The options of an operation whose only option is a Border or a ConstantBorder.
using BorderOptions = Options<Border>;

/// The image that `src` is a roi() of. The filter then reads past the edges of `src` into this, as OpenCV's
/// do, and the border starts at this image's edges. `dst` must not overlap it.
///
///     gaussian_blur(photo.roi(face), blurred_face, 15, Parent{photo});
///
/// It is for direct calls. In a pipeline, put a crop() after the filter.
struct Parent {
    ConstImageView image;
};

template <>
struct Setting<Parent> {
    std::optional<ConstImageView> parent;

    Setting() = default;
    Setting(const Parent& option) : parent(option.image) {}
};

/// The options of a filter that may need working memory. Every filter takes this bundle.
using FilterOptions = Options<Border, Parent, UsingScratch, Mask, Alpha>;

/// The options of a filter that never needs any.
using WindowOptions = Options<Border, Parent, Mask, Alpha>;

}  // namespace cuimg
