// The pixels of a warp or a remap, from the box.
#pragma once

#include "kernels/engines/gather/blend.cuh"
#include "kernels/engines/gather/box.cuh"

namespace cuimg::kernels {

// The taps of some pixels, and what their patch is to do about them.
struct WarpBox {
    BoxPlan box;
    // Taps that are wholly past an edge are moved up to it, so the box has only that much of the border. It
    // is for the rules by which the border is the same at any distance.
    bool clamps_taps;
    bool is_all_constant;  // Then it needs no box.

    CUIMG_DEVICE bool has_all_taps() const { return is_all_constant || box.stride != 0; }
};

template <class Method, class Source>
class WarpedPixels {
    using Element = typename Source::Element;
    using Result = PixelWords<Element>;
    using SourceBox = Box<Source, BoxUse::any_direction>;
    static constexpr int taps = Method::taps;

public:
    // `all_taps` holds every tap of the patch. See BoxUse for `is_steep`.
    CUIMG_DEVICE static WarpBox plan(const Source& source, const Surround& image, Bounds all_taps,
                                     bool is_steep) {
        if (image.rule == BorderRule::constant &&
            all_taps.within({0, 0, image.width, image.height}).is_empty())
            return {{}, true, true};
        const bool clamps_taps =
            (image.rule == BorderRule::constant || image.rule == BorderRule::replicate) &&
            (all_taps.left <= -taps || all_taps.top <= -taps || all_taps.right - taps >= image.width ||
             all_taps.bottom - taps >= image.height);
        if (clamps_taps) {
            const PixelPlace first = clamped(image, {all_taps.left, all_taps.top});
            const PixelPlace last = clamped(image, {all_taps.right - taps, all_taps.bottom - taps});
            all_taps = {first.x, first.y, last.x + taps, last.y + taps};
        }
        return {SourceBox::plan(source, all_taps, is_steep), clamps_taps, false};
    }

    // The whole block must call it, after its wait. It fills the box.
    CUIMG_DEVICE WarpedPixels(const Source& source, const Surround& image, const WarpBox& planned)
        : input_{source, image},
          box_(planned.box),
          clamps_taps_(planned.clamps_taps),
          is_all_constant_(planned.is_all_constant) {
        if (box_.exists()) box_.fill(source, planned.box, input_);
    }

    // It needs WarpBox::has_all_taps().
    CUIMG_DEVICE Quad<Element> from_box(FirstTap (&first)[quad_pixels]) const {
        if (clamps_taps_) {
            if (is_all_constant_) return {{constant(), constant(), constant(), constant()}};
            CUIMG_UNROLL
            for (FirstTap& tap : first) tap.place = clamped(input_.image, tap.place);
        }
        return quad_of<Element, true>([&](int i) CUIMG_ALWAYS_INLINE { return from_box(first[i]); });
    }

private:
    CUIMG_DEVICE static PixelPlace clamped(const Surround& image, PixelPlace first_tap) {
        return {clamp(first_tap.x, -taps, image.width), clamp(first_tap.y, -taps, image.height)};
    }

    CUIMG_DEVICE Result constant() const { return input_.constant(); }

    CUIMG_DEVICE Result from_box(const FirstTap& first) const {
        const SharedAddress address = box_.address_of(first.place);
        Result pixels[taps][taps];
        CUIMG_UNROLL
        for (int i = 0; i < taps * taps; ++i)
            pixels[i / taps][i % taps] = box_.at(address + i / taps * box_.stride(), i % taps);
        const Result pixel = blended<Element, Method>(first.x_fraction, first.y_fraction, pixels);
        // Blending floats that are all the border's constant could miss it by a rounding error.
        const Surround& image = input_.image;
        if (is_float<SampleOf<Element>> && clamps_taps_ && image.rule == BorderRule::constant &&
            !Bounds{1 - taps, 1 - taps, image.width, image.height}.has(first.place))
            return constant();
        return pixel;
    }

    WithBorder<Source> input_;
    SourceBox box_;
    bool clamps_taps_;
    bool is_all_constant_;
};

}  // namespace cuimg::kernels
