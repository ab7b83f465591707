#include "src/operations/tensor/layout.hpp"

#include <algorithm>
#include <cstdint>

#include "src/base/fail.hpp"
#include "src/base/tensor_view.hpp"
#include "src/runtime/float_state.hpp"
#include "src/runtime/gpu/runtime.hpp"

namespace cuimg {
namespace {

Size letterboxed_size(Size source, Size tensor) {
    const StandardFloatState standard_floats;
    const double scale = std::min(static_cast<double>(tensor.width) / source.width,
                                  static_cast<double>(tensor.height) / source.height);
    const auto scaled = [scale](int length) { return std::max(kernels::narrow<int>(length * scale), 1); };
    return {scaled(source.width), scaled(source.height)};
}

Size size_before_center_crop(const char* operation, Size source, int shorter_side) {
    if (shorter_side < 1)
        fail(ErrorCode::invalid_argument, operation, "shorter_side is ", shorter_side,
             "; it must be at least 1");
    const auto scaled = [&](std::int64_t length) {
        const std::int64_t result = length * shorter_side / std::min(source.width, source.height);
        if (result > max_tensor_side) {
            fail(ErrorCode::invalid_argument, operation, "a shorter_side of ", shorter_side, " stretches ",
                 source, " to ", result, " pixels; accepted: up to ", max_tensor_side);
        }
        return static_cast<int>(result);
    };
    return {scaled(source.width), scaled(source.height)};
}

}  // namespace

bool crosses_an_edge(const BatchItem& item) {
    const Rect crop = source_of(item);
    return crop.x < 0 || crop.y < 0 || crop.x > item.image.width() - crop.width ||
           crop.y > item.image.height() - crop.height;
}

Size content_size(const char* operation, Size source, Size tensor, const TensorOptions& options) {
    if (options.letterbox && options.center_crop)
        fail(ErrorCode::invalid_argument, operation,
             "the options have both a Letterbox and a CenterCrop; choose one");
    if (options.center_crop)
        return size_before_center_crop(operation, source, options.center_crop->shorter_side);
    if (!options.letterbox) return tensor;
    check_enum(operation, "anchor", options.letterbox->anchor, LetterboxAnchor::top_left);
    return letterboxed_size(source, tensor);
}

Size content_of(const BatchItem& item, Size tensor, const TensorOptions& options) {
    const Rect source = source_of(item);
    if (!item.width) return content_size(to_tensor_name, {source.width, source.height}, tensor, options);
    if (options.letterbox || options.center_crop)
        fail(ErrorCode::invalid_argument, to_tensor_name,
             "it has a width, and so the options cannot have a Letterbox or a CenterCrop");
    if (*item.width < 1 || *item.width > tensor.width)
        fail(ErrorCode::invalid_argument, to_tensor_name, "its width is ", *item.width,
             "; accepted: 1 to the tensor's, which is ", tensor.width);
    return {*item.width, tensor.height};
}

kernels::Placing placing_of(const TensorOptions& options) {
    const bool is_top_left = options.letterbox && options.letterbox->anchor == LetterboxAnchor::top_left;
    return is_top_left ? kernels::Placing::top_left : kernels::Placing::centre;
}

ItemPlacement placement_of(const char* operation, Rect source, Size tensor, const TensorOptions& options) {
    const Size content = content_size(operation, {source.width, source.height}, tensor, options);
    return {source,
            {kernels::content_start(content.width, tensor.width, placing_of(options)),
             kernels::content_start(content.height, tensor.height, placing_of(options)), content.width,
             content.height}};
}

ItemPlacement item_placement(Size image, Size tensor, const TensorOptions& options) {
    constexpr const char* caller = "item_placement";
    if (std::min({image.width, image.height, tensor.width, tensor.height}) < 1) {
        fail(ErrorCode::invalid_argument, caller, "image is ", image, " and tensor is ", tensor,
             "; every side must be at least 1");
    }
    return placement_of(caller, {0, 0, image.width, image.height}, tensor, options);
}

ImageView bytes_to_write(const char* operation, const TensorView& tensor) {
    const ImageView bytes = checked_bytes(operation, tensor);
    if (tensor.memory == Memory::device && !bytes.empty() && gpu::is_pageable(tensor.data)) {
        fail(ErrorCode::memory_mismatch, operation,
             "the tensor's memory is Memory::device, which is the default, but its data is in ordinary host "
             "memory; set it to Memory::host");
    }
    return bytes;
}

ImageView tensor_item(const TensorView& tensor, int index) {
    constexpr const char* caller = "tensor_item";
    const ImageView all = bytes_to_write(caller, tensor);
    if (index < 0 || index >= tensor.batch)
        fail(ErrorCode::invalid_argument, caller, "index is ", index, ", but the tensor's batch is ",
             tensor.batch);
    const ItemImage item({tensor.size, tensor.format, tensor.layout});
    return {all.row<char>(index * tensor.size.height), item.size, item.row_bytes(), item.format,
            tensor.memory};
}

}  // namespace cuimg
