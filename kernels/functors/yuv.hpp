// The conversions of whole YUV frames. parts/yuv.hpp has their formulas.
//
// A decoder is a pointwise functor whose element is two pixels, which share their chroma. Its first input is
// the plane of the full size, whose pixel is `First`. Any others are chroma planes, of half the width and
// height. `samples_in(planes...)` says where a single pixel's samples are.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/functors/parts/yuv.hpp"

namespace cuimg::kernels {

template <class LumaPixel, class T, int Channels>
struct YuvDecoder : FromYuv {
    static constexpr bool is_pointwise = true;
    static constexpr int instructions = 23;
    using First = LumaPixel;
    using Result = Pixel<T, Channels>;
};

template <int Channels>
struct FromNv12 : YuvDecoder<Pixel<u8, 1>, u8, Channels> {
    CUIMG_FN static YuvSamples samples_in(const InputRows& luma, const InputRows& chroma) {
        return YuvSamples::of_planes<u8>(luma, chroma);
    }
    CUIMG_FN Pixel<Byte, 2 * Channels> operator()(Pixel<Byte, 2> luma, Pixel<Byte, 2> chroma) const {
        return this->template pair<Channels, u8>(luma[0], luma[1], chroma[0], chroma[1]);
    }
};

template <int Channels>
struct FromI420 : YuvDecoder<Pixel<u8, 1>, u8, Channels> {
    CUIMG_FN static YuvSamples samples_in(const InputRows& luma, const InputRows& u, const InputRows& v) {
        return YuvSamples::of_planes(luma, u, v);
    }
    CUIMG_FN Pixel<Byte, 2 * Channels> operator()(Pixel<Byte, 2> luma, Pixel<Byte, 1> u,
                                                  Pixel<Byte, 1> v) const {
        return this->template pair<Channels, u8>(luma[0], luma[1], u[0], v[0]);
    }
};

template <class T, int Channels>
struct FromP010 : YuvDecoder<Pixel<u16, 1>, T, Channels> {
    CUIMG_FN static YuvSamples samples_in(const InputRows& luma, const InputRows& chroma) {
        return YuvSamples::of_planes<u16>(luma, chroma);
    }
    CUIMG_FN Pixel<As<float, T>, 2 * Channels> operator()(Pixel<u16, 2> luma, Pixel<u16, 2> chroma) const {
        return this->template pair<Channels, T>(yuv_level(luma[0]), yuv_level(luma[1]), yuv_level(chroma[0]),
                                                yuv_level(chroma[1]));
    }
};

// `FirstLuma` is 0 for YUYV, and 1 for UYVY.
template <int FirstLuma, int Channels>
struct FromPacked422 : YuvDecoder<Pixel<u8, 2>, u8, Channels> {
    CUIMG_FN static YuvSamples samples_in(const InputRows& plane) {
        return YuvSamples::of_packed(plane, FirstLuma);
    }
    CUIMG_FN Pixel<Byte, 2 * Channels> operator()(Pixel<Byte, 4> bytes) const {
        return this->template pair<Channels, u8>(bytes[FirstLuma], bytes[FirstLuma + 2], bytes[1 - FirstLuma],
                                                 bytes[3 - FirstLuma]);
    }
};

// `Channels` are those of the colour image, and `ChromaPlanes` is 1 for NV12 and 2 for I420.
template <int Channels, int ChromaPlanes>
struct YuvEncoder : ToYuv {
    static constexpr bool is_pointwise = false;
    static constexpr int instructions = 16;
    static constexpr int channels = Channels;
    using Chroma = Conditional<ChromaPlanes == 1, Pixel<Byte, 2>, Planar<Byte, 2>>;
};

// To YUYV or UYVY. It has the shape of a decoder: two pixels of one plane in, and two out.
template <int FirstLuma, int Channels>
struct ToPacked422 : ToYuv {
    static constexpr bool is_pointwise = true;
    static constexpr int instructions = 30;
    static constexpr int channels = Channels;
    using First = Pixel<u8, Channels>;
    using Result = Pixel<u8, 2>;

    CUIMG_FN Pixel<Byte, 4> operator()(Pixel<Byte, 2 * Channels> both) const {
        const Pixel<float, 3> left{both[0], both[1], both[2]};
        const Pixel<float, 3> right{both[Channels], both[Channels + 1], both[Channels + 2]};
        const Pixel<Byte, 2> shared = chroma(left, right, left, right);
        if (FirstLuma == 0) return {y(left), shared[0], y(right), shared[1]};
        return {shared[0], y(left), shared[1], y(right)};
    }
};

using Nv12Decoders = TypeList<FromNv12<3>, FromNv12<4>>;
using I420Decoders = TypeList<FromI420<3>, FromI420<4>>;
using P010Decoders = TypeList<FromP010<u16, 3>, FromP010<u16, 4>, FromP010<u8, 3>, FromP010<u8, 4>>;
using YuyvDecoders = TypeList<FromPacked422<0, 3>, FromPacked422<0, 4>>;
using UyvyDecoders = TypeList<FromPacked422<1, 3>, FromPacked422<1, 4>>;
using Nv12Encoders = TypeList<YuvEncoder<3, 1>, YuvEncoder<4, 1>>;
using I420Encoders = TypeList<YuvEncoder<3, 2>, YuvEncoder<4, 2>>;
using YuyvEncoders = TypeList<ToPacked422<0, 3>, ToPacked422<0, 4>>;
using UyvyEncoders = TypeList<ToPacked422<1, 3>, ToPacked422<1, 4>>;
CUIMG_COMPILE_AHEAD(YuvEngine, Nv12Decoders);
CUIMG_COMPILE_AHEAD(YuvEngine, I420Decoders);
CUIMG_COMPILE_AHEAD(YuvEngine, P010Decoders);
CUIMG_COMPILE_AHEAD(YuvEngine, YuyvDecoders);
CUIMG_COMPILE_AHEAD(YuvEngine, UyvyDecoders);
CUIMG_COMPILE_AHEAD(YuvEngine, Nv12Encoders);
CUIMG_COMPILE_AHEAD(YuvEngine, I420Encoders);
CUIMG_COMPILE_AHEAD(YuvEngine, YuyvEncoders);
CUIMG_COMPILE_AHEAD(YuvEngine, UyvyEncoders);

}  // namespace cuimg::kernels
