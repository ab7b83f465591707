// One pixel of a warp or a remap, from the box or straight from the source.
#pragma once

#include "kernels/engines/gather/blend.cuh"
#include "kernels/engines/gather/box.cuh"

namespace cuimg::kernels {

template <class Method>
CUIMG_OUT_OF_LINE AxisTaps<Method> far_axis_taps(float offset, int anchor, int length, BorderRule rule) {
    return AxisTaps<Method>::anywhere(offset, anchor, length, rule);
}

// The taps of some pixels, and what their patch is to do about them.
struct WarpBox {
    BoxPlan box;
    bool crosses_an_edge;
    bool is_all_border;  // Then there is no box.
};

template <class Method, class Source>
class WarpedPixels {
    using Element = typename Source::Element;
    using Result = PixelWords<Element>;
    static constexpr int taps = Method::taps;

public:
    using SourceBox = Box<Source, true>;

    // `all_taps` holds every tap of the patch.
    CUIMG_DEVICE static WarpBox plan(const Source& source, const Surround& image, const Bounds& all_taps) {
        const Bounds inside = all_taps.within({0, 0, image.width, image.height});
        if (image.rule == BorderRule::constant && inside.is_empty()) return {{}, true, true};
        return {SourceBox::plan(source, all_taps),
                all_taps.left < 0 || all_taps.top < 0 || all_taps.right > image.width ||
                    all_taps.bottom > image.height,
                false};
    }

    // The whole block must call it, after its wait. It fills the box.
    CUIMG_DEVICE WarpedPixels(const Source& source, const Surround& image, const WarpBox& planned)
        : source_(source),
          image_(image),
          box_(planned.box),
          crosses_an_edge_(planned.crosses_an_edge),
          is_all_border_(planned.is_all_border) {
        if (!box_.exists()) return;
        box_.fill(source, planned.box, [&](Scattered at) CUIMG_ALWAYS_INLINE {
            u32 constants = 0;
            CUIMG_UNROLL
            for (int i = 0; i < quad_pixels; ++i) {
                constants |= image.is_constant(at.places[i]) ? 1U << i : 0;
                at.places[i] = source.limits.readable.nearest(image.inside(at.places[i]));
            }
            return read(at, constants);
        });
    }

    CUIMG_DEVICE bool has_box() const { return box_.exists(); }

    CUIMG_DEVICE Result from_box(Anchor anchor, TapPosition<Method> position) const {
        const u32 first =
            box_.offset_of({anchor.x, anchor.y}) + box_.step_by(position.column(), position.row());
        Result pixels[taps][taps];
        CUIMG_UNROLL
        for (int i = 0; i < taps * taps; ++i) {
            pixels[i / taps][i % taps] = load_unit<SourceBox::slot>(
                shared_byte(static_cast<int>(first + i / taps * box_.stride())) + i % taps * SourceBox::slot);
        }
        const Result pixel = blended<Element, Method>(position.x_fraction(), position.y_fraction(), pixels);
        // Blending floats that are all the border's constant could miss it by a rounding error.
        if (is_float<SampleOf<Element>> && crosses_an_edge_ && image_.rule == BorderRule::constant) {
            const int x = anchor.x + position.column();
            const int y = anchor.y + position.row();
            if (x <= -taps || x >= image_.width || y <= -taps || y >= image_.height) return constant();
        }
        return pixel;
    }

    // For a patch without a box. `position_of(i)` gives a pixel's SourcePosition.
    template <class PositionOf>
    CUIMG_DEVICE Quad<Element> from_source(const PositionOf& position_of) const {
        if (is_all_border_) return {{constant(), constant(), constant(), constant()}};
        return quad_of<Element, false>([&](int i) CUIMG_ALWAYS_INLINE { return gathered(position_of(i)); });
    }

private:
    static constexpr u32 all_of_quad = (1 << quad_pixels) - 1;

    CUIMG_DEVICE Result constant() const { return leading_pixel<Element>(image_.constant); }

    // Bit i of `constants` says that pixel i is the border's constant.
    CUIMG_DEVICE Quad<Element> read(const Scattered& at, u32 constants) const {
        Quad<Element> quad{};
        if (constants != all_of_quad) quad = source_.read(at).apart();
        if (constants != 0) {
            CUIMG_UNROLL
            for (int i = 0; i < quad_pixels; ++i) {
                if ((constants >> i & 1) != 0) quad.pixels[i] = constant();
            }
        }
        return quad;
    }

    // The taps are within `first` and `end`, where the source is readable.
    CUIMG_DEVICE AxisTaps<Method> taps_along(float offset, int anchor, int length, int first, int end) const {
        const bool is_near = AxisTaps<Method>::is_near(offset, anchor);
        AxisTaps<Method> found =
            AxisTaps<Method>::nearby(is_near ? offset : 0, is_near ? anchor : 0, length, image_.rule);
        if (!is_near) found = far_axis_taps<Method>(offset, anchor, length, image_.rule);
        CUIMG_UNROLL
        for (int& index : found.indices) index = clamp(index, first, end - 1);
        return found;
    }

    CUIMG_DEVICE Result gathered(const SourcePosition& position) const {
        const Bounds& readable = source_.limits.readable;
        const auto x =
            taps_along(position.offset.x, position.anchor.x, image_.width, readable.left, readable.right);
        const auto y =
            taps_along(position.offset.y, position.anchor.y, image_.height, readable.top, readable.bottom);
        if (x.are_all_constant() || y.are_all_constant()) return constant();
        Result pixels[taps][taps];
        if constexpr (taps == 1) {
            pixels[0][0] = source_.read(Scattered::all_at({x.indices[0], y.indices[0]})).apart().pixels[0];
        } else if constexpr (taps == 2) {
            const Scattered at{{{x.indices[0], y.indices[0]},
                                {x.indices[1], y.indices[0]},
                                {x.indices[0], y.indices[1]},
                                {x.indices[1], y.indices[1]}}};
            const Quad<Element> quad =
                read(at, x.constants * 5 | (y.constants & 1) * 3 | (y.constants & 2) * 6);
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
            const Quad<Element> quad = read(at, (y.constants >> row & 1) != 0 ? all_of_quad : x.constants);
            CUIMG_UNROLL
            for (int i = 0; i < taps * taps; ++i)
                pixels[i / taps][i % taps] =
                    i / taps + 1 < taps ? pixels[(i / taps + 1) % taps][i % taps] : quad.pixels[i % taps];
            CUIMG_UNROLL
            for (int j = 0; j + 1 < taps; ++j) y.indices[j] = y.indices[j + 1];
        }
    }

    const Source& source_;
    const Surround& image_;
    SourceBox box_;
    bool crosses_an_edge_;
    bool is_all_border_;
};

}  // namespace cuimg::kernels
