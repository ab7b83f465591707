#include <cuimg/image.hpp>

#include <new>
#include <utility>

#include "src/base/extent.hpp"
#include "src/base/fail.hpp"
#include "src/runtime/gpu/runtime.hpp"

namespace cuimg {
namespace {

constexpr std::align_val_t cache_line{64};

detail::Resource allocate(std::size_t bytes, Memory memory) {
    if (bytes == 0) return {};
    if (memory != Memory::host) return gpu::allocate("Image", bytes, memory);
    void* pixels = operator new(bytes, cache_line, std::nothrow);
    if (pixels == nullptr) {
        fail(ErrorCode::out_of_memory, "Image", "cannot allocate ", bytes, " bytes of ", memory);
    }
    return {pixels, detail::Origin{}};
}

}  // namespace

void detail::Resource::release() noexcept {
    if (handle_ == nullptr) return;
    if (origin_.kind == Origin::Kind::host_memory) {
        operator delete(handle_, cache_line);
    } else {
        gpu::release(handle_, origin_);
    }
}

Image::Image(Size size, Format format, Memory memory)
    : ImageLayout("Image", size, static_cast<std::size_t>(size.width) * pixel_bytes(format), format, memory),
      pixels_(allocate(span_bytes(*this), memory)) {}

Image::Image(Image&& other) noexcept {
    *this = std::move(other);
}

Image& Image::operator=(Image&& other) noexcept {
    ImageLayout::operator=(std::exchange<ImageLayout>(other, ImageView()));
    pixels_ = std::move(other.pixels_);
    return *this;
}

}  // namespace cuimg
