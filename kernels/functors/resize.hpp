// A sampler makes output pixels from anywhere in its source. `plane(i)` is one of its outputs, and has:
// - `column(x)` and `row(y)`, which work out what a whole column or row has in common;
// - `with_reader(y, rows, use)`, which calls `use` with the `read(column, row)` that suits those rows;
// - `write(column, row, pixel)`.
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

template <class Method, class T, int Channels>
struct Resize : Resizing {
    using Element = Pixel<T, Channels>;
    struct Place {
        int at;
        typename Method::Taps taps;
    };
    static constexpr bool keeps_format = true;
    static constexpr int rows_at_once = Method::rows_at_once;

    CUIMG_FN const Resize& plane(int /*index*/) const { return *this; }
    CUIMG_FN Place column(int x) const { return {x, Method::taps(x_axis, x)}; }
    CUIMG_FN Place row(int y) const { return {y, Method::taps(y_axis, y)}; }

    template <class Use>
    CUIMG_FN void with_reader(int /*y*/, int /*rows*/, const Use& use) const {
        const auto fetch = [&](u32 x, u32 y) { return reinterpret_cast<const Element*>(input.row(y))[x]; };
        use([&](const Place& x, const Place& y) {
            return Method::template sample<T, Channels>(x.taps, y.taps, fetch);
        });
    }

    CUIMG_FN void write(const Place& x, const Place& y, const Element& pixel) const {
        reinterpret_cast<Element*>(output.row(y.at))[x.at] = pixel;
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
