#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/functors/parts/color.hpp"

namespace cuimg::kernels {

template <class T, int Channels>
struct ByColorMatrix {
    static constexpr int instructions = 18;
    using Color = Pixel<As<float, T>, Channels>;

    ColorRow rows[3];

    CUIMG_FN Color operator()(Color color) const {
        return with_alpha<Channels, T>(Pixel<float, 3>{rows[0](color), rows[1](color), rows[2](color)},
                                       color);
    }
};

template <class T>
using ColorMatricesOf = TypeList<ByColorMatrix<T, 3>, ByColorMatrix<T, 4>>;
using ColorMatrixFunctors = JoinEach<ColorMatricesOf, TypeList<u8, u16, f32>>;
CUIMG_COMPILE_AHEAD(PointwiseEngine, ColorMatrixFunctors);

}  // namespace cuimg::kernels
