// A view is checked when it is made, so every view that an operation gets is sound.
#include <cuimg/image_view.hpp>

#include <cstdint>

#include "src/base/extent.hpp"
#include "src/base/fail.hpp"

namespace cuimg {
namespace {

constexpr ErrorCode invalid = ErrorCode::invalid_argument;

void check_data(const char* caller, const void* data, const ImageLayout& layout) {
    if (layout.empty()) return;
    if (data == nullptr) fail(invalid, caller, "data is null, but the size is ", layout.size());
    const auto address = reinterpret_cast<std::uintptr_t>(data);
    const std::size_t alignment = sample_bytes(layout.format().type);
    if (address % alignment != 0) {
        fail(invalid, caller, "data is ", address % alignment, " past a multiple of ", alignment, "; ",
             layout.format(), " must be aligned to its sample type");
    }
    if (address > UINTPTR_MAX - span_bytes(layout)) {
        fail(invalid, caller, "data is too near the end of the address space");
    }
}

std::size_t region_offset(const ImageLayout& layout, Rect region) {
    const bool inside = region.x >= 0 && region.y >= 0 && region.width >= 0 && region.height >= 0 &&
                        region.width <= layout.width() - region.x &&
                        region.height <= layout.height() - region.y;
    if (!inside) {
        fail(invalid, "roi", "the region is ", region, "; it must lie inside the image, which is ",
             layout.size());
    }
    if (region.width == 0 || region.height == 0) return 0;
    return static_cast<std::size_t>(region.y) * layout.pitch() +
           static_cast<std::size_t>(region.x) * pixel_bytes(layout.format());
}

}  // namespace

ImageLayout::ImageLayout(const char* caller, Size size, std::size_t pitch, Format format, Memory memory)
    : size_(size), pitch_(pitch), format_(format), memory_(memory) {
    if (size.width < 0 || size.height < 0) {
        fail(invalid, caller, "size is ", size, "; it must not be negative");
    }
    check_format(caller, format);
    check_enum(caller, "memory", memory, Memory::device);
    if (empty()) return;

    if (pitch < row_bytes()) {
        fail(invalid, caller, "pitch is ", pitch, " bytes, but a row of ", size.width, " ", format,
             " pixels takes ", row_bytes());
    }
    if (pitch % sample_bytes(format.type) != 0) {
        fail(invalid, caller, "pitch is ", pitch, " bytes; for ", format, " it must be a multiple of ",
             sample_bytes(format.type));
    }
    if (size.height > 1 &&
        pitch > (max_image_bytes - row_bytes()) / static_cast<std::size_t>(size.height - 1)) {
        if (pitch > SIZE_MAX - max_image_bytes) {
            fail(invalid, caller, "pitch is ", static_cast<std::ptrdiff_t>(pitch),
                 " bytes; it must not be negative, as each row must come after the one above it");
        }
        fail(invalid, caller, size, " with a pitch of ", pitch, " bytes is over the limit of ",
             max_image_bytes, " bytes");
    }
}

ConstImageView::ConstImageView(const void* data, Size size, std::size_t pitch, Format format, Memory memory)
    : ImageLayout("ConstImageView", size, pitch, format, memory), data_(data) {
    check_data("ConstImageView", data, *this);
}

ConstImageView ConstImageView::roi(Rect region) const {
    return {row<char>(0) + region_offset(*this, region), Size{region.width, region.height}, pitch(), format(),
            memory()};
}

ImageView::ImageView(void* data, Size size, std::size_t pitch, Format format, Memory memory)
    : ImageLayout("ImageView", size, pitch, format, memory), data_(data) {
    check_data("ImageView", data, *this);
}

ImageView ImageView::roi(Rect region) const {
    return {row<char>(0) + region_offset(*this, region), Size{region.width, region.height}, pitch(), format(),
            memory()};
}

}  // namespace cuimg
