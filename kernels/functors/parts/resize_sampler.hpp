// A sampler makes output pixels from anywhere in its source. `plane(i)` is one of its outputs, and has:
// - `column(x)` and `row(y)`, which work out what a whole column or row has in common;
// - `with_reader(y, rows, use)`, which calls `use` with the `read(column, row)` that suits those rows;
// - `write(column, row, pixel)`.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/engines/shared/whole_pixel.hpp"
#include "kernels/functors/parts/interpolation.hpp"

namespace cuimg::kernels {

struct Resizing {
    // In a strip of a pipeline only some rows exist. These still count from the whole images' first.
    InputRows input;
    OutputRows output;
    ResizedAxis x_axis;
    ResizedAxis y_axis;
    int first_row;  // Of the output. It is row 0 of the sampling engine's grid.
};

template <class Method, class T, int Channels>
struct Resize : Resizing {
    using Sample = T;
    using Element = Pixel<T, Channels>;
    using Whole = WholePixel<T, Channels>;
    struct alignas(8) Place {
        int at;
        typename Method::Taps taps;
    };
    static constexpr int channels = Channels;
    static constexpr bool keeps_format = true;
    static constexpr int rows_at_once = Method::rows_at_once;

    CUIMG_FN const Resize& plane(int /*index*/) const { return *this; }
    CUIMG_FN Place column(int x) const { return {x, Method::taps(x_axis, x)}; }
    CUIMG_FN Place row(int y) const { return {first_row + y, Method::taps(y_axis, first_row + y)}; }

    template <class Use>
    CUIMG_FN void with_reader(int /*y*/, int /*rows*/, const Use& use) const {
        if constexpr (Whole::can_suit) {
            if (Whole::suits(input)) return use(reader<Whole>());
        }
        use(reader<Element>());
    }

    CUIMG_FN void write(const Place& x, const Place& y, const Element& pixel) const {
        write_at(x.at, y.at, pixel);
    }

    CUIMG_FN void write_at(int x, int y, const Element& pixel) const {
        if (Whole::suits(output)) {
            reinterpret_cast<Whole*>(output.row(y))[x] = {pixel};
        } else {
            reinterpret_cast<Element*>(output.row(y))[x] = pixel;
        }
    }

    template <class Loaded>
    CUIMG_FN auto fetcher() const {
        return [this](u32 x, u32 y) { return reinterpret_cast<const Loaded*>(input.row(y))[x]; };
    }

    template <class Loaded>
    CUIMG_FN auto reader() const {
        return [this](const Place& x, const Place& y) {
            return Method::template sample<T, Channels>(x.taps, y.taps, fetcher<Loaded>());
        };
    }
};

template <class Method>
struct ResizeBy {
    template <class T>
    using Of =
        TypeList<Resize<Method, T, 1>, Resize<Method, T, 2>, Resize<Method, T, 3>, Resize<Method, T, 4>>;
};

template <class Method>
using BlendingResizes = JoinEach<ResizeBy<Method>::template Of, TypeList<u8, u16, s16, f32>>;

}  // namespace cuimg::kernels
