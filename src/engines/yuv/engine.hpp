// The host's side of the YUV engine.
#pragma once

#include <cuimg/nv12.hpp>

#include "src/base/functor_type.hpp"
#include "src/engines/shared/kernel_table.hpp"
#include "src/engines/yuv/cpu_loops.hpp"

namespace cuimg {

// `Arguments` is kernels::DecodingArguments or kernels::EncodingArguments. The rules are for the colour image
// alone, as the layout has chosen the list of functors.
template <class Arguments>
struct YuvKernel {
    using Engine = kernels::YuvEngine;

    void (*cpu_loop)(const void* functor, const Arguments* arguments, cpu::Share rows);
    FunctorType type;
    int instructions;

    template <class Conversion>
    static constexpr YuvKernel of() {
        if constexpr (Conversion::is_pointwise) {
            return {cpu::vectorised<cpu::from_yuv_loop<Conversion>>, FunctorType::of<Conversion>(),
                    Conversion::instructions};
        } else {
            return {cpu::vectorised<cpu::to_yuv_loop<Conversion>>, FunctorType::of<Conversion>(),
                    Conversion::instructions};
        }
    }

    template <class Conversion>
    static constexpr FunctorRule rule_of() {
        if constexpr (std::is_base_of_v<kernels::FromYuv, Conversion>) {
            return {OperandRule::of<typename Conversion::Result>()};
        } else {
            return {OperandRule{Type::u8, Conversion::channels}};
        }
    }

    template <class Color, class Planes>
    static Arguments arguments(Color color, const Planes& planes) {
        const int lane_pixels =
            kernels::yuv_lane_pixels(static_cast<int>(pixel_bytes(color.format())), planes.size());
        Arguments made{kernels::RunGrid::of(color.width(), chroma_size(color.size()).height,
                                            kernels::warp_size * lane_pixels),
                       static_cast<kernels::u32>(color.height()),
                       rows_of(color),
                       {}};
        for (int i = 0; i < planes.size(); ++i) made.planes[i] = rows_of(planes[i].view);
        return made;
    }
};

}  // namespace cuimg
