/// @file
/// A batch of images as a network's input.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/nv12.hpp>
#include <cuimg/per_channel.hpp>
#include <cuimg/resize.hpp>

#include <optional>
#include <vector>

namespace cuimg {

/// The order of a tensor's dimensions: item, channel, row and column.
enum class TensorLayout { nchw, nhwc };

/// The most pixels on a side of a tensor.
inline constexpr int max_tensor_side = 65535;

/// A contiguous tensor that something else owns.
struct TensorView {
    void* data = nullptr;
    int batch = 0;
    Size size;
    Format format{Type::f32, 3};  ///< f32 or f16, with 3 channels, or 1 for BT.601 gray.
    TensorLayout layout = TensorLayout::nchw;
    Memory memory = Memory::device;
};

/// One item of a tensor, as the image that a pipeline writes after Pipeline::to_tensor(). For `nchw` that has
/// one channel, and the planes one below the other. @throws Error if the tensor has no such item.
CUIMG_API ImageView tensor_item(const TensorView& tensor, int index);

/// What Pipeline::to_tensor() makes.
struct TensorShape {
    Size size;
    Format format{Type::f32, 3};  ///< As in TensorView.
    TensorLayout layout = TensorLayout::nchw;
    ChannelOrder order = ChannelOrder::rgb;
};

/// One image of a batch, or a part of it. Each may have its own size and kind.
struct BatchItem {
    ConstImageView image;   ///< For NV12, the luma.
    ConstImageView chroma;  ///< Only for NV12.
    ChannelOrder order = ChannelOrder::rgb;
    std::optional<YuvEncoding> encoding;  ///< Only for NV12.
    std::optional<Rect> crop;             ///< It may start anywhere, in NV12 too.

    /// u8c3, u8c4 without its alpha, or u8c1, which is gray in either order.
    BatchItem(ConstImageView pixels, ChannelOrder channels, std::optional<Rect> part = {}) noexcept
        : image(pixels), order(channels), crop(part) {}
    BatchItem(const ConstNv12View& frame, YuvEncoding yuv, std::optional<Rect> part = {}) noexcept
        : image(frame.luma), chroma(frame.chroma), encoding(yuv), crop(part) {}
};

/// Keeps each item's proportions, centres it, and pads it with this colour, in 0..255 and the tensor's order.
struct Letterbox {
    Scalar padding = 114;
};

/// A byte x becomes `(x / 255 - mean) / deviation`, in float. So mean and deviation are on the 0..1 scale
/// (0.485, not 123.675). To get 0..255 out, pass a deviation of `1.0 / 255`. The values are in the tensor's
/// channel order.
struct Normalization {
    Scalar mean = 0;
    Scalar deviation = 1;
};

/// The options of to_tensor().
struct TensorOptions {
    std::optional<Letterbox> letterbox;  ///< Left out, items are stretched.
    Normalization normalization;
    Interpolation interpolation = Interpolation::bilinear;

    TensorOptions() = default;

    /// From any of a Letterbox, a Normalization and an Interpolation.
    template <class... Options,
              class = std::enable_if_t<(detail::is_one_of<Options, Letterbox, Normalization, Interpolation> &&
                                        ...)>>
    TensorOptions(const Options&... options) {
        (set(options), ...);
    }

private:
    void set(const Letterbox& option) { letterbox = option; }
    void set(const Normalization& option) { normalization = option; }
    void set(Interpolation option) { interpolation = option; }
};

/// A place in an image, where the top left pixel reaches from (0, 0) to (1, 1).
struct Point {
    double x = 0;
    double y = 0;
};

/// Where an item went.
struct ItemPlacement {
    Rect source;   ///< The crop, or the whole image.
    Rect content;  ///< Where that is in the tensor. Its x and y are the padding.

    /// The tensor's pixels for each of the item's.
    double scale_x() const noexcept { return static_cast<double>(content.width) / source.width; }
    double scale_y() const noexcept { return static_cast<double>(content.height) / source.height; }

    /// Maps a point of the tensor, such as a detection's corner, back to the uncropped image.
    Point to_image(Point point) const noexcept {
        return {source.x + (point.x - content.x) / scale_x(), source.y + (point.y - content.y) / scale_y()};
    }
};

/// Where a whole image of this size goes in a tensor. @throws Error if either size is empty.
CUIMG_API ItemPlacement item_placement(Size image, Size tensor, const TensorOptions& options = {});

/// Converts, crops, resizes and normalises the items into the tensor's first `items.size()` places, with one
/// launch for every 64. Before it is normalised, a pixel is the very byte that from_nv12() and resize() would
/// give.
///
/// `order` is the tensor's. No item may be empty. The placements are known at once, without waiting for the
/// GPU.
CUIMG_API std::vector<ItemPlacement> to_tensor(const std::vector<BatchItem>& items, const TensorView& dst,
                                               ChannelOrder order, StreamRef stream = {});
CUIMG_API std::vector<ItemPlacement> to_tensor(const std::vector<BatchItem>& items, const TensorView& dst,
                                               ChannelOrder order, const TensorOptions& options,
                                               StreamRef stream = {});

}  // namespace cuimg
