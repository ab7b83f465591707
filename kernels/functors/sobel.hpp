#pragma once

#include "kernels/core/int_pair.hpp"
#include "kernels/core/sample.hpp"

namespace cuimg::kernels {

enum class Gradient { x, y, l1, l2 };

// The length of (dx, dy), precise enough for it to round to the same integer as the exact root.
template <class In>
CUIMG_FN auto gradient_length(int dx, int dy) {
    if constexpr (is_same<In, u8>) {
        return sqrtf(static_cast<float>(dx * dx + dy * dy));
    } else {
        return ::sqrt(static_cast<double>(s64{dx} * dx + s64{dy} * dy));
    }
}

// A filter is written for a value type V, which is int, or IntPair on the GPU if `takes_pairs`. The engine
// calls across() once for each row of taps, and down() on the results of the rows around each output.
template <class InSample, class OutSample, Gradient Result>
struct Sobel {
    using In = InSample;
    using Out = OutSample;
    static constexpr int radius = 1;
    static constexpr bool takes_pairs = is_same<In, u8> && !is_float<Out> && Result != Gradient::l2;

    template <class V>
    struct Row {
        V difference;
        V smoothed;
    };

    template <class V>
    CUIMG_FN Row<V> across(const V (&taps)[3]) const {
        return {taps[2] - taps[0], taps[0] + 2 * taps[1] + taps[2]};
    }

    template <class V>
    CUIMG_FN auto down(const Row<V> (&rows)[3]) const {
        const V dx = rows[0].difference + 2 * rows[1].difference + rows[2].difference;
        const V dy = rows[2].smoothed - rows[0].smoothed;
        if constexpr (Result == Gradient::l1) {
            return absolute(dx) + absolute(dy);
        } else if constexpr (Result == Gradient::l2) {
            return gradient_length<In>(dx, dy);
        } else {
            const V derivative = Result == Gradient::x ? dx : dy;
            return is_unsigned<Out> ? absolute(derivative) : derivative;
        }
    }
};

template <Gradient Result>
using SobelFilters = TypeList<Sobel<u8, u8, Result>, Sobel<u8, u16, Result>, Sobel<u8, s16, Result>,
                              Sobel<u8, f32, Result>, Sobel<u16, u16, Result>, Sobel<u16, f32, Result>>;

}  // namespace cuimg::kernels
