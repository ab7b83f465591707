// The steps that lead from pixels to objects.
#include "examples/cli/deep_contrast.hpp"
#include "examples/cli/step.hpp"

namespace examples {
namespace {

using cuimg::Type;

Step canny(const StepArguments& arguments) {
    const std::vector<double> numbers = arguments.numbers(2);
    return [thresholds = cuimg::CannyThresholds{numbers[0], numbers[1]}](Picture& picture) {
        make_visible_gray(picture);
        const Type type = picture.format().type;
        if (type == Type::s16 || type == Type::s32) picture.steps.convert(Type::f32);
        picture.steps.canny(thresholds);
        picture.traits.is_in_source_colors = false;
    };
}

void equalize(Picture& picture) {
    make_visible_gray(picture);
    if (picture.format().type != Type::u8)
        return picture.add_host_step("equalize", picture.format(), equalize_deep);
    picture.steps.equalize();
}

Step clahe(const StepArguments& arguments) {
    const double clip_limit = arguments.numbers(2)[0];
    const int tiles =
        StepArguments(arguments.text().substr(arguments.text().find(',') + 1)).whole_numbers(1).front();
    const cuimg::LocalContrast contrast{clip_limit, {tiles, tiles}};
    cuimg::Pipeline({Type::u8, 1}).clahe(contrast);  // The library's checks hold at every depth.
    return [contrast](Picture& picture) {
        make_visible_gray(picture);
        if (picture.format().type == Type::u8) {
            picture.steps.clahe(contrast);
            return;
        }
        picture.add_host_step(
            "clahe", picture.format(),
            [contrast](cuimg::ConstImageView src, cuimg::ImageView dst) { clahe_deep(src, dst, contrast); });
    };
}

void label(Picture& picture) {
    if (picture.scope.is_partial())
        throw std::invalid_argument(
            "it gives numbers and not colours, so it cannot be kept to a region or a mask");
    add_mask_of_set_pixels(picture.steps);
    const Input labels = picture.steps.label_components().keep();
    picture.labels_past_limit = picture.branch(labels, [&](cuimg::Pipeline& steps) {
        steps.compare(most_labels, cuimg::Comparison::greater).row_means().column_means();
        if (picture.labels_past_limit) steps.add(*picture.labels_past_limit);
    });
    picture.steps.convert(Type::u16);
    picture.traits.has_transparency = false;
    picture.traits.is_in_source_colors = false;
}

}  // namespace

std::vector<StepKind> object_steps() {
    return {
        {"canny:LOW,HIGH", "gray, made into thin white edges; try blur:5 canny:50,150", canny},
        {"equalize", "gray, with its values spread evenly", plain(equalize)},
        {"clahe:CLIP,TILES", "the same within TILES x TILES tiles, with the gain held to CLIP; try 2,8",
         clahe},
        {"label", "numbers the 8-connected patches that are neither black nor transparent, as 16-bit gray",
         plain(label)},
    };
}

}  // namespace examples
