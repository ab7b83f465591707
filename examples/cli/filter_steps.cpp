#include "examples/cli/premultiplied.hpp"
#include "examples/cli/step.hpp"

namespace examples {
namespace {

using cuimg::Type;

constexpr cuimg::Alpha keep_alpha = cuimg::Alpha::copy;

// `add(pipeline, side, alpha)`, for a blur that takes the side of a square window.
template <class Add>
auto windowed(Add add) {
    return [add](const StepArguments& arguments) -> Step {
        return [add, side = arguments.whole_numbers(1).front()](Picture& picture) {
            // A blur's rounding could leave an opaque picture not quite opaque.
            const cuimg::Alpha alpha = picture.traits.has_transparency ? cuimg::Alpha::process : keep_alpha;
            mix_pixels(picture, [&](cuimg::Pipeline& steps) { add(steps, side, alpha); });
        };
    };
}

cuimg::StructuringElement element_of(const StepArguments& arguments) {
    using cuimg::StructuringElement;
    const std::size_t comma = arguments.text().find(',');
    const int side = StepArguments(arguments.text().substr(0, comma)).whole_numbers(1).front();
    if (comma == std::string::npos) return side;
    return StepArguments(arguments.text().substr(comma + 1))
        .choice<StructuringElement (*)(cuimg::Window)>(
            {{"ellipse", StructuringElement::ellipse}, {"cross", StructuringElement::cross}})(side);
}

// `add(pipeline, element)`, for a step that takes a side and perhaps a shape.
template <class Add>
auto shaped(Add add) {
    return [add](const StepArguments& arguments) -> Step {
        return [add, element = element_of(arguments)](Picture& picture) {
            mix_pixels(picture, [&](cuimg::Pipeline& steps) { add(steps, element); });
        };
    };
}

int whole_first_number(const StepArguments& arguments) {
    return StepArguments(arguments.text().substr(0, arguments.text().find(','))).whole_numbers(1).front();
}

void sobel(Picture& picture) {
    differentiate(picture,
                  [](cuimg::Pipeline& steps) { steps.sobel_magnitude(cuimg::Norm::l1, keep_alpha); });
}

void laplacian(Picture& picture) {
    differentiate(picture, [](cuimg::Pipeline& steps) {
        const Type type = steps.output_format().type;
        steps.laplacian(cuimg::Neighbors::four, keep_alpha).into(type);
        if (type != Type::u8 && type != Type::u16)
            steps.abs(keep_alpha);  // Unsigned ones are absolute already.
    });
}

Step median(const StepArguments& arguments) {
    return [side = arguments.whole_numbers(1).front()](Picture& picture) { add_median(picture, side); };
}

Step bilateral(const StepArguments& arguments) {
    const std::vector<double> numbers = arguments.numbers(3);
    const cuimg::BilateralWeights weights{whole_first_number(arguments), numbers[1], numbers[2]};
    return [weights](Picture& picture) {
        if (picture.format().channels < 4) {
            picture.steps.bilateral(weights);
            return;
        }
        if (picture.traits.has_transparency) {
            cuimg::BilateralWeights for_floats = weights;
            for_floats.sigma_color /= full_scale(picture.format().type);
            return mix_pixels(picture, [&](cuimg::Pipeline& steps) { steps.bilateral(for_floats); });
        }
        // Only the colours count as a difference.
        const Input colors = picture.branch(picture.steps.keep(), [](cuimg::Pipeline& steps) {
            steps.map_channels({0, 1, 2});
        });
        picture.steps.bilateral(colors, weights, keep_alpha);
    };
}

Step adaptive(const StepArguments& arguments) {
    const double offset = arguments.numbers(2)[1];
    const cuimg::AdaptiveLevel level{whole_first_number(arguments), offset};
    // The library's checks hold at every depth.
    cuimg::Pipeline({Type::u8, 1}).adaptive_threshold(level, 255, cuimg::ThresholdMode::binary);
    return [level](Picture& picture) {
        make_visible_gray(picture);
        picture.traits.is_in_source_colors = false;
        if (picture.format().type == Type::u8) {
            picture.steps.adaptive_threshold(level, 255, cuimg::ThresholdMode::binary);
            return;
        }
        // Integers are compared with a rounded mean, as bytes are.
        if (picture.format().type == Type::s32) picture.steps.convert(Type::f32);
        const Input mean = picture.branch(picture.steps.keep(), [&](cuimg::Pipeline& steps) {
            steps.box_blur(level.window, cuimg::Border::replicate).convert(Type::f32);
        });
        picture.steps.convert(Type::f32).subtract(mean).compare(-level.offset, cuimg::Comparison::greater);
    };
}

}  // namespace

std::vector<StepKind> filter_steps() {
    return {
        {"sobel", "edges: |dx| + |dy| of each channel, saturated", plain(sobel)},
        {"laplacian", "the four-neighbour Laplacian, made absolute and saturated", plain(laplacian)},
        {"blur:N", "a Gaussian blur over N x N pixels; N is odd, up to 127",
         windowed(
             [](cuimg::Pipeline& steps, int side, cuimg::Alpha alpha) { steps.gaussian_blur(side, alpha); })},
        {"box:N", "the mean of N x N pixels; N is odd, up to 255",
         windowed([](cuimg::Pipeline& steps, int side, cuimg::Alpha alpha) { steps.box_blur(side, alpha); })},
        {"erode:N[,SHAPE]", "the darkest of N x N pixels, up to 255, or of an ellipse or a cross, up to 63",
         shaped([](cuimg::Pipeline& steps, const auto& element) { steps.erode(element); })},
        {"dilate:N[,SHAPE]", "the brightest of them",
         shaped([](cuimg::Pipeline& steps, const auto& element) { steps.dilate(element); })},
        {"open:N[,SHAPE]", "erode and then dilate, which removes small bright spots",
         shaped([](cuimg::Pipeline& steps, const auto& element) { steps.open(element); })},
        {"close:N[,SHAPE]", "dilate and then erode, which fills small dark ones",
         shaped([](cuimg::Pipeline& steps, const auto& element) { steps.close(element); })},
        {"median:N", "the median of N x N pixels; N is odd, up to 31, or past 8 bits up to 7", median},
        {"bilateral:DIAMETER,SIGMA_COLOR,SIGMA_SPACE", "a blur that keeps edges; DIAMETER is up to 31",
         bilateral},
        {"adaptive:N,C", "gray, made white where it is above the mean of N x N pixels minus C", adaptive},
    };
}

}  // namespace examples
