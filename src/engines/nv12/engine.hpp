// The host's side of the NV12 engine.
#pragma once

#include "src/engines/nv12/cpu_loops.hpp"
#include "src/engines/shared/kernel_table.hpp"
#include "src/runtime/instruction_set.hpp"

namespace cuimg {

// `Arguments` is kernels::FromNv12Arguments or kernels::ToNv12Arguments.
template <class Arguments>
struct Nv12Kernel {
    using Engine = kernels::Nv12Engine;

    void (*cpu_loop)(const void* functor, const Arguments* arguments, cpu::Share rows);

    template <class Conversion>
    static constexpr Nv12Kernel of() {
        if constexpr (Conversion::decodes) {
            return {cpu::vectorised<cpu::from_nv12_loop<Conversion::channels>>};
        } else {
            return {cpu::vectorised<cpu::to_nv12_loop<Conversion::channels>>};
        }
    }

    template <class Conversion>
    static constexpr FunctorRule rule_of() {
        constexpr OperandRule color{Type::u8, Conversion::channels};
        constexpr OperandRule luma{Type::u8, 1};
        constexpr OperandRule chroma{Type::u8, 2};
        return Conversion::decodes ? FunctorRule{luma, chroma, color} : FunctorRule{color, luma, chroma};
    }

    template <class Color, class Plane>
    static Arguments arguments(Color color, Plane luma, Plane chroma) {
        const int run_pixels = kernels::warp_size * kernels::nv12_lane_pixels(color.format().channels);
        return {kernels::RunGrid::of(color.width(), chroma.height(), run_pixels),
                static_cast<kernels::u32>(color.height()), rows_of(color), rows_of(luma), rows_of(chroma)};
    }
};

}  // namespace cuimg
