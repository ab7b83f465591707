/// @file
/// NV12, as cameras and video decoders give it. yuv.hpp has the other layouts.
#pragma once

#include <cuimg/color.hpp>
#include <cuimg/detail/export.hpp>
#include <cuimg/image_view.hpp>
#include <cuimg/stream.hpp>

namespace cuimg {

/// The weights of red, green and blue in luma. Video in HD and up is usually BT.709, and HDR video
/// BT.2020. Only the matrix is applied: primaries and transfer curves stay as they are.
enum class YuvMatrix { bt601, bt709, bt2020 };

enum class YuvRange {
    limited,  ///< Luma is 16..235 and chroma 16..240, as in most video.
    full,     ///< Both are 0..255, as in JPEG.
};

/// What the numbers in a frame mean. There is no default, as a wrong one shifts every colour.
struct YuvEncoding {
    YuvMatrix matrix;
    YuvRange range;

    constexpr YuvEncoding(YuvMatrix weights, YuvRange levels) noexcept : matrix(weights), range(levels) {}
};

/// A frame to read. Each plane has its own pitch.
struct ConstNv12View {
    ConstImageView luma;    ///< u8c1.
    ConstImageView chroma;  ///< u8c2, U and then V, of chroma_size().
};

/// A frame to read or write.
struct Nv12View {
    ImageView luma;
    ImageView chroma;

    operator ConstNv12View() const noexcept { return {luma, chroma}; }
};

/// Half of a frame's size, rounded up.
constexpr Size chroma_size(Size frame) noexcept {
    return {frame.width - frame.width / 2, frame.height - frame.height / 2};
}

/// To u8c3, or to u8c4 with an opaque alpha. Each chroma pixel serves 2x2 pixels.
///
/// It is the standard's formula in float, rounded and saturated, and so within 0.501 of the exact value.
CUIMG_API void from_nv12(const ConstNv12View& src, ImageView dst, ChannelOrder order, YuvEncoding encoding,
                         StreamRef stream = {});

/// From u8c3 or u8c4, as precisely. Chroma is that of the mean of 2x2 pixels, or of fewer at an odd edge.
CUIMG_API void to_nv12(ConstImageView src, const Nv12View& dst, ChannelOrder order, YuvEncoding encoding,
                       StreamRef stream = {});

}  // namespace cuimg
