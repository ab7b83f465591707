// Where an item goes in a tensor, and where that lies in memory.
#pragma once

#include <cuimg/tensor.hpp>

#include "kernels/functors/parts/tensor_output.hpp"

namespace cuimg {

inline constexpr const char* to_tensor_name = "to_tensor";

// One item of a tensor as an image. See tensor_item().
struct ItemImage {
    Size size;
    Format format;

    explicit ItemImage(const TensorShape& shape) : size(shape.size), format(shape.format) {
        if (shape.layout != TensorLayout::nchw) return;
        size.height *= format.channels;
        format.channels = 1;
    }
    std::size_t row_bytes() const { return size.width * pixel_bytes(format); }
};

// As checked_bytes(), and it also checks that a tensor on the GPU really is there.
ImageView bytes_to_write(const char* operation, const TensorView& tensor);

inline Rect all_of(const ImageLayout& image) {
    return {0, 0, image.width(), image.height()};
}

inline Rect source_of(const BatchItem& item) {
    return item.crop.value_or(all_of(item.image));
}

// Whether the item's crop, which is not empty, reaches past the image.
bool crosses_an_edge(const BatchItem& item);

// What a crop of that size is resized to. Throws if the options do not allow it.
Size content_size(const char* operation, Size source, Size tensor, const TensorOptions& options);

// The same for an item, which may have a width of its own.
Size content_of(const BatchItem& item, Size tensor, const TensorOptions& options);

kernels::Placing placing_of(const TensorOptions& options);

ItemPlacement placement_of(const char* operation, Rect source, Size tensor, const TensorOptions& options);

}  // namespace cuimg
