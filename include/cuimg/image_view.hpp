/// @file
/// Views of pixels that something else owns. They are cheap to copy, and are passed by value.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/format.hpp>
#include <cuimg/geometry.hpp>

#include <cstddef>

namespace cuimg {

/// Where pixels are, which decides where an operation runs. The library does not check that it is true.
enum class Memory {
    host,    ///< Ordinary memory. Operations run on the CPU.
    pinned,  ///< Page-locked memory. Operations run on the CPU, and copies on a stream are asynchronous.
    device,  ///< GPU memory, managed and mapped memory included. Operations run on the current GPU.
};

/// The most bytes from an image's first to its last: 1 TiB.
inline constexpr unsigned long long max_image_bytes = 1ULL << 40;

/// What views and images have in common: everything but the pixels.
class CUIMG_API ImageLayout {
public:
    Size size() const noexcept { return size_; }
    int width() const noexcept { return size_.width; }
    int height() const noexcept { return size_.height; }
    bool empty() const noexcept { return size_.width == 0 || size_.height == 0; }
    Format format() const noexcept { return format_; }
    Memory memory() const noexcept { return memory_; }

    /// The bytes from the start of one row to the start of the next.
    std::size_t pitch() const noexcept { return pitch_; }
    /// The bytes of one row's pixels.
    std::size_t row_bytes() const noexcept {
        return static_cast<std::size_t>(width()) * pixel_bytes(format_);
    }
    /// Whether the rows follow each other without a gap.
    bool contiguous() const noexcept { return pitch_ == row_bytes() || height() <= 1; }

protected:
    ImageLayout() = default;
    ImageLayout(const char* caller, Size size, std::size_t pitch, Format format, Memory memory);

private:
    Size size_;
    std::size_t pitch_ = 0;
    Format format_;
    Memory memory_ = Memory::host;
};

/// Pixels to read.
class CUIMG_API ConstImageView : public ImageLayout {
public:
    /// An empty view.
    ConstImageView() = default;

    /// Views rows that start `pitch` bytes apart. `data` and `pitch` must be aligned to the sample type.
    /// @throws Error if the arguments cannot describe an image.
    ConstImageView(const void* data, Size size, std::size_t pitch, Format format, Memory memory);

    const void* data() const noexcept { return data_; }

    /// The first sample of row `y`, which is not checked.
    template <class Sample>
    const Sample* row(int y) const noexcept {
        const void* start = static_cast<const char*>(data_) + static_cast<std::size_t>(y) * pitch();
        return static_cast<const Sample*>(start);
    }

    /// A region, as an image of its own. @throws Error if it reaches outside this view.
    ConstImageView roi(Rect region) const;

private:
    friend class ImageView;
    ConstImageView(const void* data, const ImageLayout& layout) noexcept : ImageLayout(layout), data_(data) {}

    const void* data_ = nullptr;
};

/// Pixels to read or write.
class CUIMG_API ImageView : public ImageLayout {
public:
    /// An empty view.
    ImageView() = default;

    /// @copydoc ConstImageView::ConstImageView(const void*, Size, std::size_t, Format, Memory)
    ImageView(void* data, Size size, std::size_t pitch, Format format, Memory memory);

    operator ConstImageView() const noexcept { return {data_, *this}; }

    void* data() const noexcept { return data_; }

    /// @copydoc ConstImageView::row
    template <class Sample>
    Sample* row(int y) const noexcept {
        void* start = static_cast<char*>(data_) + static_cast<std::size_t>(y) * pitch();
        return static_cast<Sample*>(start);
    }

    /// @copydoc ConstImageView::roi
    ImageView roi(Rect region) const;

private:
    friend class Image;
    ImageView(void* data, const ImageLayout& layout) noexcept : ImageLayout(layout), data_(data) {}

    void* data_ = nullptr;
};

}  // namespace cuimg
