#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/functors/parts/changing.hpp"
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

struct ColorMatrixSetup {
    using Record = ColorMatrixRecord;
    static constexpr int record_count = 1;

    template <class Functor>
    CUIMG_FN void operator()(Functor& functor, int /*channels*/, const Record* matrix) const {
        CUIMG_UNROLL
        for (int c = 0; c < 3; ++c) {
            const auto entry = [&](int column) { return static_cast<float>(matrix->rows[c][column]); };
            functor.rows[c] = {{entry(0), entry(1), entry(2)}, entry(3)};
        }
    }
};

template <class T>
using ColorMatricesOf = TypeList<ByColorMatrix<T, 3>, ByColorMatrix<T, 4>>;
using ColorMatrixFunctors = JoinEach<ColorMatricesOf, TypeList<u8, u16, f32>>;
CUIMG_COMPILE_AHEAD(PointwiseEngine, ColorMatrixFunctors);
CUIMG_COMPILE_AHEAD(ChangingEngine, ChangingFunctors<ColorMatrixSetup, ColorMatrixFunctors>);

}  // namespace cuimg::kernels
