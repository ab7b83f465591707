/// @file
/// A batch of images as a network's input.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/filter_options.hpp>
#include <cuimg/nv12.hpp>
#include <cuimg/per_channel.hpp>
#include <cuimg/resize.hpp>
#include <cuimg/transforms.hpp>
#include <cuimg/yuv.hpp>

#include <initializer_list>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

namespace cuimg {

/// The order of a tensor's dimensions: item, channel, row and column.
enum class TensorLayout { nchw, nhwc };

/// The most pixels on a side of a tensor.
inline constexpr int max_tensor_side = 65535;

/// The most pixels by which a crop may reach past an edge of its image.
inline constexpr int max_crop_overhang = 4096;

/// A contiguous tensor that something else owns.
struct TensorView {
    void* data = nullptr;
    int batch = 0;
    Size size;
    Format format{Type::f32, 3};  ///< f32, f16 or u8, with 3 channels, or 1 for BT.601 gray.
    TensorLayout layout = TensorLayout::nchw;
    /// As this has a default, it is checked: ordinary host memory that is said to be on the GPU is an error.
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
    ConstImageView image;   ///< For a YUV frame, its first plane.
    ConstImageView chroma;  ///< A YUV frame's second plane, if it has one.
    ChannelOrder order = ChannelOrder::rgb;
    std::optional<YuvEncoding> encoding;  ///< Set for a YUV frame.
    /// It may start anywhere, in a YUV frame too. It may cross the image's edge if the options have a
    /// ConstantBorder.
    std::optional<Rect> crop;
    YuvLayout layout = YuvLayout::nv12;  ///< Only for a YUV frame.
    ConstImageView second_chroma;        ///< The V plane of i420.
    /// If it is set, the item fills only so many of the tensor's columns, from the left, as lines of text of
    /// different lengths do. It is stretched to them, or cut off there if it is warped. The other columns get
    /// the options' ConstantBorder, or 0. The options must have no Letterbox and no CenterCrop.
    std::optional<int> width;

    /// u8, u16 or f32, in which white is 255, 65535 and 1. It has three channels, or a fourth that is left
    /// out, or one, which is gray in either order.
    BatchItem(ConstImageView pixels, ChannelOrder channels, std::optional<Rect> part = {}) noexcept
        : image(pixels), order(channels), crop(part) {}
    BatchItem(const ConstNv12View& frame, YuvEncoding yuv, std::optional<Rect> part = {}) noexcept
        : image(frame.luma), chroma(frame.chroma), encoding(yuv), crop(part) {}
    /// A frame of p010 is decoded to u16, and any other to u8.
    BatchItem(const ConstYuvView& frame, YuvEncoding yuv, std::optional<Rect> part = {}) noexcept
        : image(plane_of(frame, 0)),
          chroma(plane_of(frame, 1)),
          encoding(yuv),
          crop(part),
          layout(frame.layout),
          second_chroma(plane_of(frame, 2)) {}

private:
    static ConstImageView plane_of(const ConstYuvView& frame, int index) noexcept {
        return index < frame.planes.size() ? frame.planes[index] : ConstImageView();
    }
};

/// Where a Letterbox puts an item.
enum class LetterboxAnchor { center, top_left };

/// Keeps each item's proportions, and pads it with this colour, in 0..255 and the tensor's order.
struct Letterbox {
    Scalar padding = 114;
    LetterboxAnchor anchor = LetterboxAnchor::center;
};

/// Resizes each item so that its shorter side has this length, and takes the middle of that. It is
/// torchvision's `Resize(shorter_side)` followed by `CenterCrop`.
struct CenterCrop {
    int shorter_side;
};

/// A byte x becomes `(x / 255 - mean) / deviation`, in float. So mean and deviation are on the 0..1 scale
/// (0.485, not 123.675). To get 0..255 out, pass a deviation of `1.0 / 255`. With items of u8 or u16, a mean
/// beyond 1 or a deviation above 10 is an error. A u8 tensor holds 0..255, and cannot be normalised.
struct Normalization {
    Scalar mean = 0;
    Scalar deviation = 1;
    std::optional<ChannelOrder> order{};  ///< The order of those values. Left out, it is the tensor's.
};

/// What networks that were trained on ImageNet expect. Each colour gets its own, in a tensor of either order.
inline constexpr Normalization imagenet_normalization{
    {0.485, 0.456, 0.406}, {0.229, 0.224, 0.225}, ChannelOrder::rgb};

template <>
struct Setting<Letterbox> {
    std::optional<Letterbox> letterbox;  ///< Without this or a centre crop, items are stretched.
    std::optional<CenterCrop> center_crop;

    Setting() = default;
    Setting(const Letterbox& option) : letterbox(option) {}
    Setting(CenterCrop option) : center_crop(option) {}
};

template <>
struct Setting<Normalization> {
    Normalization normalization;

    Setting() = default;
    Setting(const Normalization& option) : normalization(option) {}
};

template <>
struct Setting<ConstantBorder> {
    /// The colour past an image's edge, in 0..255 and the tensor's order.
    std::optional<ConstantBorder> border;

    Setting() = default;
    Setting(const ConstantBorder& option) : border(option) {}
};

/// The options of to_tensor(). A CenterCrop can take the place of the Letterbox.
using TensorOptions = Options<Letterbox, Normalization, Interpolation, ConstantBorder, UsingScratch>;

/// The options of to_tensor() with a matrix for each item.
using WarpedTensorOptions = Options<Normalization, Interpolation, ConstantBorder>;

/// A homography for each item of a tensor, from a vector or a list of them. Bare numbers in braces do not
/// convert, as those are affine matrices.
struct Homographies {
    std::vector<Homography> matrices;

    template <class Matrix, class = std::enable_if_t<std::is_same_v<Matrix, Homography>>>
    Homographies(std::vector<Matrix> each) : matrices(std::move(each)) {}
    template <class Matrix, class = std::enable_if_t<std::is_same_v<Matrix, Homography>>>
    Homographies(std::initializer_list<Matrix> each) : matrices(each) {}
};

/// A position in an image, where the top left pixel reaches from (0, 0) to (1, 1), as detectors give their
/// boxes. Warps count from that pixel's centre instead: see PixelPoint.
struct Point {
    double x = 0;
    double y = 0;
};

/// Where an item went.
struct ItemPlacement {
    /// The crop, or the whole image.
    Rect source;
    /// Where that is in the tensor. Its x and y are a letterbox's padding, and negative for a centre crop.
    Rect content;

    /// How much the item was enlarged: 0.5 means that it has half its width in the tensor.
    double scale_x() const noexcept { return static_cast<double>(content.width) / source.width; }
    double scale_y() const noexcept { return static_cast<double>(content.height) / source.height; }

    /// Maps a point of the tensor, such as a detection's corner, back to the uncropped image.
    Point to_image(Point point) const noexcept {
        return {source.x + (point.x - content.x) / scale_x(), source.y + (point.y - content.y) / scale_y()};
    }
};

/// Where a whole image of this size goes in a tensor. @throws Error if either size is empty.
CUIMG_API ItemPlacement item_placement(Size image, Size tensor, const TensorOptions& options = {});

/// Converts, crops, resizes and normalises the items into the tensor's first `items.size()` places. Before it
/// is normalised, a pixel is the very sample that from_yuv(), pad() and resize() would give.
///
/// One launch takes at least 24 consecutive items of one sample type, and over 64 crops of one frame.
/// The cubic, Lanczos and Pillow interpolations take four or more launches for each item.
///
/// `order` is the tensor's. No item may be empty. The placements are known at once, without waiting for the
/// GPU.
CUIMG_API std::vector<ItemPlacement> to_tensor(const std::vector<BatchItem>& items, const TensorView& dst,
                                               ChannelOrder order, StreamRef stream = {});
CUIMG_API std::vector<ItemPlacement> to_tensor(const std::vector<BatchItem>& items, const TensorView& dst,
                                               ChannelOrder order, const TensorOptions& options,
                                               StreamRef stream = {});
/// Warps each item by its own matrix, which goes from the image to the tensor as warp_affine()'s does, and
/// with the same samples. That aligns faces or lines of text. The interpolation is `nearest` or `bilinear`,
/// and the border 0 unless the options say otherwise. An item must have no crop.
CUIMG_API void to_tensor(const std::vector<BatchItem>& items, const std::vector<AffineMatrix>& matrices,
                         const TensorView& dst, ChannelOrder order, StreamRef stream = {});
CUIMG_API void to_tensor(const std::vector<BatchItem>& items, const std::vector<AffineMatrix>& matrices,
                         const TensorView& dst, ChannelOrder order, const WarpedTensorOptions& options,
                         StreamRef stream = {});

/// The same with a homography for each item, and the samples of warp_perspective().
CUIMG_API void to_tensor(const std::vector<BatchItem>& items, const Homographies& matrices,
                         const TensorView& dst, ChannelOrder order, StreamRef stream = {});
CUIMG_API void to_tensor(const std::vector<BatchItem>& items, const Homographies& matrices,
                         const TensorView& dst, ChannelOrder order, const WarpedTensorOptions& options,
                         StreamRef stream = {});

}  // namespace cuimg
