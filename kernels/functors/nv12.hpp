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

using FromNv12Functors = TypeList<FromNv12<3>, FromNv12<4>>;
using ToNv12Functors = TypeList<ToNv12<3>, ToNv12<4>>;
CUIMG_COMPILE_AHEAD(Nv12Engine, FromNv12Functors);
CUIMG_COMPILE_AHEAD(Nv12Engine, ToNv12Functors);

}  // namespace cuimg::kernels
