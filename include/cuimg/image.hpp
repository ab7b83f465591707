/// @file
/// An image that owns its pixels.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/detail/resource.hpp>
#include <cuimg/image_view.hpp>

/// @cond
#ifdef __clang__
#define CUIMG_LIFETIME_BOUND [[clang::lifetimebound]]
#else
#define CUIMG_LIFETIME_BOUND
#endif
/// @endcond

namespace cuimg {

/// A move-only owner of contiguous pixels, which converts to a view wherever one is needed.
///
/// A device image can be used on any stream at once, and destroyed while in use, because that waits for the
/// GPU. Creating and destroying one takes far longer than a kernel, so keep both out of loops.
class CUIMG_API Image : public ImageLayout {
public:
    /// An empty image.
    Image() = default;

    /// Allocates uninitialised pixels; for Memory::device, on the current GPU.
    Image(Size size, Format format, Memory memory);

    /// Leaves `other` empty.
    Image(Image&& other) noexcept;
    /// Leaves `other` empty.
    Image& operator=(Image&& other) noexcept;
    Image(const Image&) = delete;
    Image& operator=(const Image&) = delete;
    ~Image() = default;

    ImageView view() & noexcept { return {pixels_.get(), *this}; }
    ConstImageView view() const& noexcept { return ImageView(pixels_.get(), *this); }
    operator ImageView() & noexcept { return view(); }
    /// A temporary image may be an operation's input. Only Clang can tell that from keeping the view, and
    /// warn.
    operator ConstImageView() const& noexcept CUIMG_LIFETIME_BOUND { return view(); }

    void* data() noexcept { return pixels_.get(); }
    const void* data() const noexcept { return pixels_.get(); }

    /// @copydoc ConstImageView::row
    template <class Sample>
    Sample* row(int y) noexcept {
        return view().row<Sample>(y);
    }
    /// @copydoc ConstImageView::row
    template <class Sample>
    const Sample* row(int y) const noexcept {
        return view().row<Sample>(y);
    }

    /// @copydoc ConstImageView::roi
    ImageView roi(Rect region) & { return view().roi(region); }
    /// @copydoc ConstImageView::roi
    ConstImageView roi(Rect region) const& { return view().roi(region); }

    /// @cond
    ImageView view() && = delete;            // The view would outlive its pixels: give the Image a name.
    operator ImageView() && = delete;        // The view would outlive its pixels: give the Image a name.
    ImageView roi(Rect region) && = delete;  // The view would outlive its pixels: give the Image a name.
    /// @endcond

private:
    detail::Resource pixels_;
};

}  // namespace cuimg
