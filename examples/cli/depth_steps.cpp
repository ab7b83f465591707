// The step that changes the type of the samples.
#include <algorithm>
#include <sstream>
#include <stdexcept>

#include "examples/cli/step.hpp"

namespace examples {
namespace {

using cuimg::Type;

// Floats and signed integers can lie far outside black to white, and clipping them would lose the picture.
void check_fits_black_to_white(cuimg::ConstImageView image, const std::string& step) {
    constexpr double overshoot = 0.5;  // Of a sharp filter on floats.
    const cuimg::MinMax range = cuimg::min_max(image);
    const int colors = std::min(image.format().channels, 3);
    const double least = *std::min_element(range.min.begin(), range.min.begin() + colors);
    const double greatest = *std::max_element(range.max.begin(), range.max.begin() + colors);
    const double white = full_scale(image.format().type);
    if (least >= -overshoot && greatest <= white + overshoot) return;
    std::ostringstream text;
    text << "step '" << step << "': the samples go from " << least << " to " << greatest
         << ", but black is 0 and white is " << white << "; name the two, as in " << step << ',' << least
         << ',' << greatest;
    throw std::runtime_error(text.str());
}

// After a `label`, an image without white still holds the labels, which are numbers and no brightness.
void narrow_unless_labels(cuimg::ConstImageView src, cuimg::ImageView dst) {
    const double greatest = cuimg::min_max(src).max[0];
    if (greatest > 0 && greatest < full_scale(Type::u16))
        throw std::runtime_error(
            "step 'depth:8' would scale the labels to black; depth:8,0,255 keeps their numbers, up to 255");
    cuimg::convert(src, dst, full_scale(Type::u8) / full_scale(Type::u16), 0);
}

void keep_white_white(Picture& picture, Type type, const std::string& step) {
    const cuimg::Format from = picture.format();
    const cuimg::Format to{type, from.channels};
    if (picture.labels_past_limit && from.type == Type::u16 && type == Type::u8)
        return picture.add_host_step(step, to, narrow_unless_labels);
    if (type == Type::f32 || from.type == Type::u8 || from.type == Type::u16)
        return change_format(picture, to);
    picture.add_host_step(step, to, [step](cuimg::ConstImageView src, cuimg::ImageView dst) {
        check_fits_black_to_white(src, step);
        cuimg::convert(src, dst, full_scale(dst.format().type) / full_scale(src.format().type), 0);
    });
}

void stretch_between(Picture& picture, Type type, double black, double white) {
    const double gain = full_scale(type) / (white - black);
    const double offset = -black * gain;
    if (picture.format().channels < 4) {
        picture.steps.convert(type, gain, offset);
        return;
    }
    const double alpha_gain = full_scale(type) / full_scale(picture.format().type);
    picture.steps.convert(type, {gain, gain, gain, alpha_gain}, {offset, offset, offset, 0});
}

Step depth(const StepArguments& arguments) {
    const std::size_t comma = arguments.text().find(',');
    const auto type = StepArguments(arguments.text().substr(0, comma))
                          .choice<Type>({{"8", Type::u8}, {"16", Type::u16}, {"float", Type::f32}});
    if (comma == std::string::npos) {
        return on_the_whole_picture([type, step = "depth:" + arguments.text()](Picture& picture) {
            keep_white_white(picture, type, step);
        });
    }
    const std::vector<double> ends = StepArguments(arguments.text().substr(comma + 1)).numbers(2);
    if (ends[0] == ends[1]) throw std::invalid_argument("BLACK and WHITE must differ");
    return on_the_whole_picture(
        [type, ends](Picture& picture) { stretch_between(picture, type, ends[0], ends[1]); });
}

}  // namespace

std::vector<StepKind> depth_steps() {
    return {{"depth:8|16|float[,BLACK,WHITE]",
             "that many bits; white stays white, unless the samples for black and white are named", depth}};
}

}  // namespace examples
