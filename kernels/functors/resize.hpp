// A sampler makes output pixels from anywhere in its source. `plane(i)` is one of its outputs; that has
// `column(x)` and `row(y)`, which work out what a whole column or row has in common, and `write(column,
// row)`.
#pragma once

#include "kernels/functors/interpolation.hpp"
#include "kernels/layout/run.hpp"

namespace cuimg::kernels {

struct Resizing {
    InputRows input;
    OutputRows output;
    ResizedAxis x_axis;
    ResizedAxis y_axis;
};

template <class Method>
struct Located {
    int at;
    typename Method::Taps taps;
};

template <class Method, class T, int Channels>
struct Resize : Resizing {
    using Element = Pixel<T, Channels>;
    using Place = Located<Method>;

    CUIMG_FN const Resize& plane(int /*index*/) const { return *this; }
    CUIMG_FN Place column(int x) const { return {x, Method::taps(x_axis, x)}; }
    CUIMG_FN Place row(int y) const { return {y, Method::taps(y_axis, y)}; }

    CUIMG_FN void write(const Place& x, const Place& y) const {
        reinterpret_cast<Element*>(output.row(y.at))[x.at] =
            Method::template sample<T, Channels>(x.taps, y.taps, [&](int from_x, int from_y) {
                return reinterpret_cast<const Element*>(input.row(from_y))[from_x];
            });
    }
};

template <class Method>
struct ResizeBy {
    template <class T>
    using Of =
        TypeList<Resize<Method, T, 1>, Resize<Method, T, 2>, Resize<Method, T, 3>, Resize<Method, T, 4>>;
};

using NearestResizes = JoinEach<ResizeBy<Nearest>::Of, BitPatterns>;
template <class Method>
using BlendingResizes = JoinEach<ResizeBy<Method>::template Of, TypeList<u8, u16, s16, f32>>;

}  // namespace cuimg::kernels
