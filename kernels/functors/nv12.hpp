// The conversions of whole NV12 frames. parts/yuv.hpp has their formulas.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/functors/parts/yuv.hpp"

namespace cuimg::kernels {

// `Channels` are those of the colour image.
template <int Channels>
struct FromNv12 : FromYuv {
    static constexpr bool decodes = true;
    static constexpr int channels = Channels;
};

template <int Channels>
struct ToNv12 : ToYuv {
    static constexpr bool decodes = false;
    static constexpr int channels = Channels;
};

// FromNv12 as a pointwise functor, for a fused kernel. An element is two pixels, which share their chroma.
template <int Channels>
struct FromNv12Pairs : FromYuv {
    static constexpr int instructions = 23;

    CUIMG_FN Pixel<Byte, 2 * Channels> operator()(Pixel<Byte, 2> luma, Pixel<Byte, 2> chroma) const {
        const Pixel<float, 3> shared = tint(chroma[0], chroma[1]);
        const Pixel<Byte, Channels> colors[]{color<Channels>(luma[0], shared),
                                             color<Channels>(luma[1], shared)};
        Pixel<Byte, 2 * Channels> pair;
        for (int i = 0; i < 2 * Channels; ++i) pair[i] = colors[i / Channels][i % Channels];
        return pair;
    }
};

using FromNv12Functors = TypeList<FromNv12<3>, FromNv12<4>>;
using ToNv12Functors = TypeList<ToNv12<3>, ToNv12<4>>;
CUIMG_COMPILE_AHEAD(Nv12Engine, FromNv12Functors);
CUIMG_COMPILE_AHEAD(Nv12Engine, ToNv12Functors);

}  // namespace cuimg::kernels
