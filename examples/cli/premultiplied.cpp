#include "examples/cli/premultiplied.hpp"

#include <limits>

namespace examples {
namespace {

void add_on_premultiplied_floats(cuimg::Pipeline& steps, const AddSteps& add_steps) {
    const cuimg::Format format = steps.output_format();
    adapt(steps, {cuimg::Type::f32, 4});
    add_steps(steps.premultiply());
    adapt(steps, format);
}

void mix_premultiplied(cuimg::Pipeline& steps, const AddSteps& add_steps) {
    add_on_premultiplied_floats(steps, [&](cuimg::Pipeline& floats) {
        add_steps(floats);
        floats.unpremultiply();
    });
}

}  // namespace

void mix_pixels(Picture& picture, const AddSteps& add_steps) {
    picture.traits.has_transparency ? mix_premultiplied(picture.steps, add_steps) : add_steps(picture.steps);
}

void mix_with_transparent_border(Picture& picture, const AddSteps& add_steps) {
    if (picture.format().channels < 4 || picture.traits.has_transparency)
        return mix_pixels(picture, add_steps);
    const Input plain = picture.branch(picture.steps.keep(), add_steps);
    const Input opaque = picture.branch(plain, [&](cuimg::Pipeline& steps) {
        steps.map_channels({3}).in_range(full_scale(plain.format().type),
                                         std::numeric_limits<double>::infinity());
    });
    mix_premultiplied(picture.steps, add_steps);
    picture.steps.copy(plain).where(opaque);
    picture.traits.has_transparency = true;
}

void differentiate(Picture& picture, const AddSteps& add_steps) {
    picture.traits.has_transparency ? add_on_premultiplied_floats(picture.steps, add_steps)
                                    : add_steps(picture.steps);
    picture.traits.is_in_source_colors = false;
}

void add_median(Picture& picture, int side) {
    const bool needs_bytes = side > cuimg::max_wide_median_window && picture.format().type == cuimg::Type::u8;
    if (!needs_bytes || !picture.traits.has_transparency)
        return mix_pixels(picture, [&](cuimg::Pipeline& steps) { steps.median(side); });

    // A premultiplied byte stands for several faint colours. Where the plain median is one of them, as it is
    // wherever either alpha or the colour is even, it is the precise one.
    cuimg::Pipeline& steps = picture.steps;
    const Input source = steps.keep();
    const Input plain = steps.median(side).keep();
    const Input premultiplied = steps.from(source).premultiply().median(side).keep();
    const Input agree = steps.from(plain).premultiply().absdiff(premultiplied).in_range(0, 0).keep();
    steps.from(premultiplied).unpremultiply().copy(plain).where(agree);
}

}  // namespace examples
