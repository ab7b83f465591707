// The steps that lead from pixels to objects.
#include "examples/cli/step.hpp"

namespace examples {
namespace {

using cuimg::Type;

Step canny(const StepArguments& arguments) {
    const std::vector<double> numbers = arguments.numbers(2);
    return [thresholds = cuimg::CannyThresholds{numbers[0], numbers[1]}](Picture& picture) {
        make_gray_bytes(picture);
        picture.steps.canny(thresholds);
    };
}

void equalize(Picture& picture) {
    make_gray_bytes(picture);
    picture.steps.equalize();
}

Step clahe(const StepArguments& arguments) {
    const double clip_limit = arguments.numbers(2)[0];
    const int tiles =
        StepArguments(arguments.text().substr(arguments.text().find(',') + 1)).whole_numbers(1).front();
    return [contrast = cuimg::LocalContrast{clip_limit, {tiles, tiles}}](Picture& picture) {
        make_gray_bytes(picture);
        picture.steps.clahe(contrast);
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
}

}  // namespace

std::vector<StepKind> object_steps() {
    return {
        {"canny:LOW,HIGH", "8-bit gray, made into thin white edges; try blur:5 canny:50,150", canny},
        {"equalize", "8-bit gray, with its values spread evenly", plain(equalize)},
        {"clahe:CLIP,TILES", "the same within TILES x TILES tiles, with the gain held to CLIP; try 2,8",
         clahe},
        {"label", "numbers the 8-connected patches that are not black, as 16-bit gray", plain(label)},
    };
}

}  // namespace examples
