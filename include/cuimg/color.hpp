/// @file
/// Conversions between colour, gray, HSV and Lab.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/image_view.hpp>
#include <cuimg/options.hpp>
#include <cuimg/stream.hpp>

namespace cuimg {

/// The order of the first three channels in memory. OpenCV's is bgr. A fourth channel is alpha.
enum class ChannelOrder { rgb, bgr };

/// How much each colour adds to gray, whatever the channel order.
struct GrayWeights {
    double red = 0;
    double green = 0;
    double blue = 0;
};

inline constexpr GrayWeights gray_bt601{0.299, 0.587, 0.114};
inline constexpr GrayWeights gray_bt709{0.2126, 0.7152, 0.0722};

template <>
struct Setting<GrayWeights> {
    GrayWeights weights = gray_bt601;

    Setting() = default;
    Setting(const GrayWeights& option) : weights(option) {}
};

/// The options of to_gray().
using GrayOptions = Options<GrayWeights, Mask>;

/// The weighted sum of red, green and blue, computed in float. Integers round half up, and saturate.
///
/// `src` is u8, u16 or f32 with 3 or 4 channels, and `dst` has one channel of the same type. For u8, BT.601
/// is OpenCV's `(9798 R + 19235 G + 3735 B + 2^14) >> 15`.
CUIMG_API void to_gray(ConstImageView src, ImageView dst, ChannelOrder order, StreamRef stream = {});
CUIMG_API void to_gray(ConstImageView src, ImageView dst, ChannelOrder order, const GrayOptions& options,
                       StreamRef stream = {});

/// The same from three planes.
CUIMG_API void to_gray(ConstImageView red, ConstImageView green, ConstImageView blue, ImageView dst,
                       StreamRef stream = {});
CUIMG_API void to_gray(ConstImageView red, ConstImageView green, ConstImageView blue, ImageView dst,
                       const GrayOptions& options, StreamRef stream = {});

/// How many steps of hue make a full turn.
enum class HueRange {
    half,     ///< 0..179, as OpenCV's `BGR2HSV`.
    full,     ///< 0..255, as OpenCV's `BGR2HSV_FULL`.
    degrees,  ///< 0..359, which needs 16 bits. The only range for f32, where it is [0, 360).
};

/// Hue, saturation and value, in that order in memory.
///
/// | `src` | `dst`        | S and V                                                               |
/// |-------|--------------|-----------------------------------------------------------------------|
/// | u8    | u8, u16, s16 | 0..255. All three are rounded in OpenCV's 12-bit fixed point.         |
/// | f32   | f32          | V = max(R, G, B) and S = (V - min(R, G, B)) / V, or 0 where V is 0.   |
///
/// `src` has 3 or 4 channels. A fourth is copied, or dropped if `dst` has 3. Grays have hue 0.
CUIMG_API void to_hsv(ConstImageView src, ImageView dst, ChannelOrder order, HueRange range,
                      StreamRef stream = {});
CUIMG_API void to_hsv(ConstImageView src, ImageView dst, ChannelOrder order, HueRange range,
                      const WriteOptions& options, StreamRef stream = {});

/// The inverse of to_hsv(), from any format that it writes. `order` is the output's.
///
/// Hue wraps around, so -60 degrees is magenta. Integer results are the exact value, rounded half up; 16-bit
/// S, V and alpha are first clamped to 0..255. A fourth channel is copied, or opaque if `src` has 3.
CUIMG_API void from_hsv(ConstImageView src, ImageView dst, ChannelOrder order, HueRange range,
                        StreamRef stream = {});
CUIMG_API void from_hsv(ConstImageView src, ImageView dst, ChannelOrder order, HueRange range,
                        const WriteOptions& options, StreamRef stream = {});

/// CIE L*a*b* from sRGB, for the D65 white, in that order in memory. The scales are OpenCV's:
///
/// | Type | RGB                          | Lab                                                      |
/// |------|------------------------------|----------------------------------------------------------|
/// | u8   | 0..255                       | `L * 255 / 100`, `a + 128` and `b + 128`, within 0.6     |
/// | f32  | 0..1, and clipped to that    | L in 0..100, and a and b around 0, within 0.001          |
///
/// Both images have one format, with 3 or 4 channels. A fourth is copied.
CUIMG_API void to_lab(ConstImageView src, ImageView dst, ChannelOrder order, StreamRef stream = {});
CUIMG_API void to_lab(ConstImageView src, ImageView dst, ChannelOrder order, const WriteOptions& options,
                      StreamRef stream = {});

/// The inverse of to_lab(). A colour that sRGB does not have is clipped, channel by channel.
CUIMG_API void from_lab(ConstImageView src, ImageView dst, ChannelOrder order, StreamRef stream = {});
CUIMG_API void from_lab(ConstImageView src, ImageView dst, ChannelOrder order, const WriteOptions& options,
                        StreamRef stream = {});

/// Row c gives output channel c: a weight for each of the first three channels in memory, and then an offset.
struct ColorMatrix {
    double rows[3][4] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}};
};

/// `rows[c][0] * x[0] + rows[c][1] * x[1] + rows[c][2] * x[2] + rows[c][3]` in float, rounded and saturated.
/// It serves for white balance, for a camera's colour correction, and for any linear colour space.
///
/// Both images have one format: u8, u16 or f32 with 3 or 4 channels. A fourth is copied.
CUIMG_API void apply_color_matrix(ConstImageView src, ImageView dst, const ColorMatrix& matrix,
                                  StreamRef stream = {});
CUIMG_API void apply_color_matrix(ConstImageView src, ImageView dst, const ColorMatrix& matrix,
                                  const WriteOptions& options, StreamRef stream = {});

}  // namespace cuimg
