// The moves of the gather engine: each says which pixel of its input a pixel of its output is.
#pragma once

#include "kernels/core/border.hpp"
#include "kernels/engines/gather/layout.hpp"
#include "kernels/engines/orientation/layout.hpp"

namespace cuimg::kernels {

// An image's size, and what lies past its edges.
struct Surround {
    int width;
    int height;
    BorderRule rule;
    Pixel<u32, 4> constant;  // The bytes of the constant border's pixel, as they would be in memory.

    CUIMG_FN bool is_constant(PixelPlace place) const {
        return rule == BorderRule::constant && (static_cast<u32>(place.x) >= static_cast<u32>(width) ||
                                                static_cast<u32>(place.y) >= static_cast<u32>(height));
    }
    // Where the border is constant, it is the nearest pixel.
    CUIMG_FN PixelPlace inside(PixelPlace place) const {
        return {folded_index(place.x, width, rule), folded_index(place.y, height, rule)};
    }
};

// From an index of the output to one of the input.
struct MovedAxis {
    int offset;
    int step;  // 1 or -1.

    CUIMG_FN int operator()(int index) const { return offset + step * index; }
    // Where one edge of a range goes. If the axis is mirrored, the other edge takes its place.
    CUIMG_FN int edge(int own, int other) const { return step > 0 ? offset + own : offset + 1 - other; }
    CUIMG_FN MovedAxis inverse() const { return {-step * offset, step}; }
    CUIMG_FN MovedAxis after(const MovedAxis& first) const {
        return {(*this)(first.offset), step * first.step};
    }
};

// A crop, a flip or a turn. `x` and `y` give the input's column and row. If it transposes, they take the
// output's row and column.
template <int Transposes>
struct Move {
    static constexpr bool transposes = Transposes != 0;
    static constexpr bool pads = false;

    MovedAxis x;
    MovedAxis y;

    CUIMG_FN PixelPlace operator()(PixelPlace place) const {
        return transposes ? PixelPlace{x(place.y), y(place.x)} : PixelPlace{x(place.x), y(place.y)};
    }
    CUIMG_FN Bounds operator()(const Bounds& bounds) const {
        const Bounds from =
            transposes ? Bounds{bounds.top, bounds.left, bounds.bottom, bounds.right} : bounds;
        return {x.edge(from.left, from.right), y.edge(from.top, from.bottom), x.edge(from.right, from.left),
                y.edge(from.bottom, from.top)};
    }

    CUIMG_FN Move inverse() const {
        return transposes ? Move{y.inverse(), x.inverse()} : Move{x.inverse(), y.inverse()};
    }
    // One move that gives `(*this)(first(place))`.
    template <int FirstTransposes>
    CUIMG_FN Move<Transposes ^ FirstTransposes> after(const Move<FirstTransposes>& first) const {
        return {x.after(transposes ? first.y : first.x), y.after(transposes ? first.x : first.y)};
    }

    // As for a PaddingMove.
    CUIMG_FN Move straight() const { return *this; }
    CUIMG_FN PixelPlace source_of(PixelPlace place) const { return (*this)(place); }
    CUIMG_FN bool is_constant(PixelPlace /*place*/) const { return false; }
};

// For an input of this size.
template <int Transposes>
CUIMG_FN Move<Transposes> oriented(const Orientation& orientation, int width, int height) {
    const auto axis = [](int length, bool mirrors, int start) {
        return mirrors ? MovedAxis{length - 1, -1} : MovedAxis{start, 1};
    };
    return {axis(width, orientation.mirrors_x, orientation.left),
            axis(height, orientation.mirrors_y, orientation.top)};
}

// A flip or a crop whose value changes from run to run.
struct ChangingMove {
    GivenOrStored<Orientation> orientation;
    int width;  // Of the input.
    int height;
};

// A pad, or a crop that may cross the input's edges.
struct PaddingMove {
    static constexpr bool transposes = false;
    static constexpr bool pads = true;
    static constexpr int taps_held = 1;

    PixelPlace origin;  // Where the output's first pixel lies in the input. A pad's is negative.
    Surround input;

    // The move for the pixels that are inside the input.
    CUIMG_FN Move<0> straight() const { return {{origin.x, 1}, {origin.y, 1}}; }
    CUIMG_FN PixelPlace source_of(PixelPlace place) const { return input.inside(straight()(place)); }
    CUIMG_FN bool is_constant(PixelPlace place) const { return input.is_constant(straight()(place)); }
};

}  // namespace cuimg::kernels
