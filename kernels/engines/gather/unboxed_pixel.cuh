// The pixels of a warp or a remap in a patch without a box: the source is computed at each tap.
#pragma once

#include "kernels/engines/gather/blend.cuh"
#include "kernels/engines/gather/box.cuh"

namespace cuimg::kernels {

template <class Method>
CUIMG_OUT_OF_LINE AxisTaps<Method> far_axis_taps(float offset, int anchor, int length, BorderRule rule) {
    return AxisTaps<Method>::anywhere(offset, anchor, length, rule);
}

template <class Method, class Source>
class UnboxedPixels {
    using Element = typename Source::Element;
    using Result = PixelWords<Element>;
    static constexpr int taps = Method::taps;

public:
    CUIMG_DEVICE UnboxedPixels(const Source& source, const Surround& image) : input_{source, image} {}

    // `position_of(i)` gives a pixel's SourcePosition.
    template <class PositionOf>
    CUIMG_DEVICE Quad<Element> quad(const PositionOf& position_of) const {
        return quad_of<Element, false>([&](int i) CUIMG_ALWAYS_INLINE { return gathered(position_of(i)); });
    }

    // The same, but faster for a source that only loads. `near_position_of(i)` may give NaNs in place of a
    // position. There are four copies of its code.
    template <class NearPositionOf, class PositionOf>
    CUIMG_DEVICE Quad<Element> quad(const NearPositionOf& near_position_of,
                                    const PositionOf& position_of) const {
        if constexpr (Source::only_loads && taps <= 2) {
            FirstTap first[quad_pixels];
            bool is_inner = true;
            CUIMG_UNROLL
            for (int i = 0; i < quad_pixels; ++i) {
                const auto [anchor, offset] = near_position_of(i);
                is_inner &= AxisTaps<Method>::is_near(offset.x, anchor.x) &
                            AxisTaps<Method>::is_near(offset.y, anchor.y);
                first[i] = FirstTap::at(anchor, TapPosition<Method>(offset));
                is_inner &= has_inner_taps(first[i].place);
            }
            if (is_inner) return inner_quad(first);
        }
        return quad(position_of);
    }

private:
    // Whether a pixel with this first tap needs no border. It has no branch.
    CUIMG_DEVICE bool has_inner_taps(PixelPlace first) const {
        const Bounds& readable = input_.source.limits.readable;
        const auto is_within = [](u32 index, u32 start, int length) {
            return index - start < static_cast<u32>(length - (taps - 1));
        };
        return is_within(first.x, readable.left, readable.columns()) &
               is_within(first.y, readable.top, readable.rows());
    }

    CUIMG_DEVICE Quad<Element> inner_quad(const FirstTap (&first)[quad_pixels]) const {
        if constexpr (taps == 1) {
            return input_.source
                .read(Scattered{{first[0].place, first[1].place, first[2].place, first[3].place}})
                .apart();
        } else {
            Quad<Element> squares[quad_pixels];
            CUIMG_UNROLL
            for (int i = 0; i < quad_pixels; ++i)
                squares[i] = input_.source.read(InASquare::from(first[i].place)).apart();
            return quad_of<Element, true>([&](int i) CUIMG_ALWAYS_INLINE {
                const Result* const square = squares[i].pixels;
                const Result pixels[taps][taps]{{square[0], square[1]}, {square[2], square[3]}};
                return blended<Element, Method>(first[i].x_fraction, first[i].y_fraction, pixels);
            });
        }
    }

    // The taps are within `first` and `end`, where the source is readable.
    CUIMG_DEVICE AxisTaps<Method> taps_along(float offset, int anchor, int length, int first, int end) const {
        const bool is_near = AxisTaps<Method>::is_near(offset, anchor);
        AxisTaps<Method> found =
            AxisTaps<Method>::nearby(is_near ? offset : 0, is_near ? anchor : 0, length, input_.image.rule);
        if (!is_near) found = far_axis_taps<Method>(offset, anchor, length, input_.image.rule);
        CUIMG_UNROLL
        for (int& index : found.indices) index = clamp(index, first, end - 1);
        return found;
    }

    CUIMG_DEVICE Result gathered(const SourcePosition& position) const {
        const Bounds& readable = input_.source.limits.readable;
        const auto x = taps_along(position.offset.x, position.anchor.x, input_.image.width, readable.left,
                                  readable.right);
        const auto y = taps_along(position.offset.y, position.anchor.y, input_.image.height, readable.top,
                                  readable.bottom);
        if (x.are_all_constant() || y.are_all_constant()) return input_.constant();
        Result pixels[taps][taps];
        if constexpr (taps == 1) {
            pixels[0][0] =
                input_.source.read(Scattered::all_at({x.indices[0], y.indices[0]})).apart().pixels[0];
        } else if constexpr (taps == 2) {
            const Scattered at{{{x.indices[0], y.indices[0]},
                                {x.indices[1], y.indices[0]},
                                {x.indices[0], y.indices[1]},
                                {x.indices[1], y.indices[1]}}};
            const Quad<Element> quad =
                input_.read(at, x.constants * 5 | (y.constants & 1) * 3 | (y.constants & 2) * 6);
            CUIMG_UNROLL
            for (int i = 0; i < quad_pixels; ++i) pixels[i / 2][i % 2] = quad.pixels[i];
        } else {
            read_rows(x, y, pixels);
        }
        return blended<Element, Method>(x.fraction, y.fraction, pixels);
    }

    // The loop is rolled, so each row comes in at the end and moves up.
    CUIMG_DEVICE void read_rows(const AxisTaps<Method>& x, AxisTaps<Method> y,
                                Result (&pixels)[taps][taps]) const {
        CUIMG_UNROLL
        for (int i = 0; i < taps * taps; ++i) pixels[i / taps][i % taps] = {};
        CUIMG_KEEP_ROLLED
        for (int row = 0; row < taps; ++row) {
            Scattered at;
            CUIMG_UNROLL
            for (int i = 0; i < taps; ++i) at.places[i] = {x.indices[i], y.indices[0]};
            const Quad<Element> quad =
                input_.read(at, (y.constants >> row & 1) != 0 ? all_of_quad : x.constants);
            CUIMG_UNROLL
            for (int i = 0; i < taps * taps; ++i)
                pixels[i / taps][i % taps] =
                    i / taps + 1 < taps ? pixels[(i / taps + 1) % taps][i % taps] : quad.pixels[i % taps];
            CUIMG_UNROLL
            for (int j = 0; j + 1 < taps; ++j) y.indices[j] = y.indices[j + 1];
        }
    }

    WithBorder<Source> input_;
};

}  // namespace cuimg::kernels
