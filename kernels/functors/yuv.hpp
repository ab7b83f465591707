// The conversions of whole YUV frames. parts/yuv.hpp has their formulas.
//
// A decoder is a pointwise functor whose element is two pixels, which share their chroma. Its first input is
// the plane of the full size, whose pixel is `Luma`. Any others are chroma planes, of half the width and
// height.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/functors/parts/yuv.hpp"

namespace cuimg::kernels {

template <class LumaPixel, class T, int Channels>
struct YuvDecoder : FromYuv {
    static constexpr bool decodes = true;
    static constexpr int instructions = 23;
    using Luma = LumaPixel;
    using Color = Pixel<T, Channels>;
};

template <int Channels>
struct FromNv12 : YuvDecoder<Pixel<u8, 1>, u8, Channels> {
    CUIMG_FN Pixel<Byte, 2 * Channels> operator()(Pixel<Byte, 2> luma, Pixel<Byte, 2> chroma) const {
        return this->template pair<Channels, u8>(luma[0], luma[1], chroma[0], chroma[1]);
    }
};

template <int Channels>
struct FromI420 : YuvDecoder<Pixel<u8, 1>, u8, Channels> {
    CUIMG_FN Pixel<Byte, 2 * Channels> operator()(Pixel<Byte, 2> luma, Pixel<Byte, 1> u,
                                                  Pixel<Byte, 1> v) const {
        return this->template pair<Channels, u8>(luma[0], luma[1], u[0], v[0]);
    }
};

template <class T, int Channels>
struct FromP010 : YuvDecoder<Pixel<u16, 1>, T, Channels> {
    CUIMG_FN Pixel<As<float, T>, 2 * Channels> operator()(Pixel<u16, 2> luma, Pixel<u16, 2> chroma) const {
        const auto ten_bits = [](u16 sample) { return quickly_to_float(static_cast<u16>(sample >> 6)); };
        return this->template pair<Channels, T>(ten_bits(luma[0]), ten_bits(luma[1]), ten_bits(chroma[0]),
                                                ten_bits(chroma[1]));
    }
};

// `FirstLuma` is 0 for YUYV, and 1 for UYVY.
template <int FirstLuma, int Channels>
struct FromPacked422 : YuvDecoder<Pixel<u8, 2>, u8, Channels> {
    CUIMG_FN Pixel<Byte, 2 * Channels> operator()(Pixel<Byte, 4> bytes) const {
        return this->template pair<Channels, u8>(bytes[FirstLuma], bytes[FirstLuma + 2], bytes[1 - FirstLuma],
                                                 bytes[3 - FirstLuma]);
    }
};

// `Channels` are those of the colour image, and `ChromaPlanes` is 1 for NV12 and 2 for I420.
template <int Channels, int ChromaPlanes>
struct YuvEncoder : ToYuv {
    static constexpr bool decodes = false;
    static constexpr int channels = Channels;
    using Chroma = Conditional<ChromaPlanes == 1, Pixel<Byte, 2>, Planar<Byte, 2>>;
};

using Nv12Decoders = TypeList<FromNv12<3>, FromNv12<4>>;
using I420Decoders = TypeList<FromI420<3>, FromI420<4>>;
using P010Decoders = TypeList<FromP010<u16, 3>, FromP010<u16, 4>, FromP010<u8, 3>, FromP010<u8, 4>>;
using YuyvDecoders = TypeList<FromPacked422<0, 3>, FromPacked422<0, 4>>;
using UyvyDecoders = TypeList<FromPacked422<1, 3>, FromPacked422<1, 4>>;
using Nv12Encoders = TypeList<YuvEncoder<3, 1>, YuvEncoder<4, 1>>;
using I420Encoders = TypeList<YuvEncoder<3, 2>, YuvEncoder<4, 2>>;
CUIMG_COMPILE_AHEAD(YuvEngine, Nv12Decoders);
CUIMG_COMPILE_AHEAD(YuvEngine, I420Decoders);
CUIMG_COMPILE_AHEAD(YuvEngine, P010Decoders);
CUIMG_COMPILE_AHEAD(YuvEngine, YuyvDecoders);
CUIMG_COMPILE_AHEAD(YuvEngine, UyvyDecoders);
CUIMG_COMPILE_AHEAD(YuvEngine, Nv12Encoders);
CUIMG_COMPILE_AHEAD(YuvEngine, I420Encoders);

}  // namespace cuimg::kernels
