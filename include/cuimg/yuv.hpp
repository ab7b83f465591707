/// @file
/// YUV frames in the layouts that cameras, decoders and encoders use.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/nv12.hpp>
#include <cuimg/per_channel.hpp>
#include <cuimg/resize.hpp>

#include <cstddef>

namespace cuimg {

/// Where a frame's samples are. A chroma plane has chroma_size(), and each of its pixels serves 2x2.
enum class YuvLayout {
    nv12,  ///< Luma as u8c1, and a chroma plane as u8c2: U, V.
    nv21,  ///< The same with V, U.
    i420,  ///< Luma, a U plane and a V plane, each u8c1. For YV12, swap the last two.
    p010,  ///< As nv12, in u16. The top 10 bits count, and the low 6 are ignored.
    yuyv,  ///< One u8c2 plane of an even width. Two pixels are Y, U, Y, V.
    uyvy,  ///< The same with U, Y, V, Y.
};

/// A frame to read. Each plane has its own pitch.
struct ConstYuvView {
    YuvLayout layout;
    PerChannel<ConstImageView> planes;  ///< In the order that YuvLayout gives.
};

/// A frame to read or write.
struct YuvView {
    YuvLayout layout;
    PerChannel<ImageView> planes;

    operator ConstYuvView() const {
        ConstYuvView view{layout, {}};
        for (const ImageView& plane : planes) view.planes.push_back(plane);
        return view;
    }
};

/// How a frame lies in one buffer, with each plane after the one before.
struct YuvBuffer {
    YuvLayout layout;
    Size size;
    /// Of the first plane, in bytes. With 0, the rows have no gaps. Otherwise a chroma plane of two channels
    /// has the same pitch, and one of i420 has half of it.
    std::size_t pitch = 0;
    /// The rows from the start of the luma to the start of the chroma, where a decoder pads the height: 1088
    /// for 1080. With 0 it is the frame's height.
    int padded_height = 0;
};

/// Views a decoder's single buffer as its planes.
///
///     const YuvView frame = yuv_view(surface, {YuvLayout::nv12, {1920, 1080}, 2048, 1088}, Memory::device);
///
/// @throws Error if the numbers cannot describe a frame.
CUIMG_API YuvView yuv_view(void* data, const YuvBuffer& buffer, Memory memory);
CUIMG_API ConstYuvView yuv_view(const void* data, const YuvBuffer& buffer, Memory memory);

/// To u8c3, or to u8c4 with an opaque alpha. From p010 it may also be u16, where white is 65535.
///
/// It is the standard's formula in float, rounded and saturated. So it is within 0.501 of the exact value, or
/// for u16, within 0.52. In p010 the limited range is 64..940 for luma and 64..960 for chroma.
CUIMG_API void from_yuv(const ConstYuvView& src, ImageView dst, ChannelOrder order, YuvEncoding encoding,
                        StreamRef stream = {});

/// From u8c3 or u8c4 to any layout but p010, as precisely. Chroma is that of the mean of the pixels that
/// share it, which are fewer at an odd edge.
CUIMG_API void to_yuv(ConstImageView src, const YuvView& dst, ChannelOrder order, YuvEncoding encoding,
                      StreamRef stream = {});

/// The options of resize_yuv().
using YuvResizeOptions = Options<UsingScratch>;

/// Resizes each plane as resize() does an image, without going through RGB. Both frames have one layout,
/// which is nv12, nv21, i420 or p010. The samples of p010 are resized as numbers of 16 bits.
CUIMG_API void resize_yuv(const ConstYuvView& src, const YuvView& dst, Interpolation interpolation,
                          StreamRef stream = {});
CUIMG_API void resize_yuv(const ConstYuvView& src, const YuvView& dst, Interpolation interpolation,
                          const YuvResizeOptions& options, StreamRef stream = {});

}  // namespace cuimg
