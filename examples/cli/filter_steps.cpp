#include "examples/cli/step.hpp"

namespace examples {
namespace {

constexpr cuimg::Alpha keep_alpha = cuimg::Alpha::copy;

// `add(pipeline, side)`, for a step that takes the side of a square window.
template <class Add>
auto windowed(Add add) {
    return [add](const StepArguments& arguments) -> Step {
        return
            [add, side = arguments.whole_numbers(1).front()](Picture& picture) { add(picture.steps, side); };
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
        return [add, element = element_of(arguments)](Picture& picture) { add(picture.steps, element); };
    };
}

int whole_first_number(const StepArguments& arguments) {
    return StepArguments(arguments.text().substr(0, arguments.text().find(','))).whole_numbers(1).front();
}

Step bilateral(const StepArguments& arguments) {
    const std::vector<double> numbers = arguments.numbers(3);
    const cuimg::BilateralWeights weights{whole_first_number(arguments), numbers[1], numbers[2]};
    return [weights](Picture& picture) {
        if (picture.format().channels < 4) {
            picture.steps.bilateral(weights);
            return;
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
    return [level = cuimg::AdaptiveLevel{whole_first_number(arguments), offset}](Picture& picture) {
        make_gray_bytes(picture);
        picture.steps.adaptive_threshold(level, 255, cuimg::ThresholdMode::binary);
    };
}

}  // namespace

std::vector<StepKind> filter_steps() {
    return {
        {"sobel", "edges: |dx| + |dy| of each channel, saturated",
         plain([](Picture& picture) { picture.steps.sobel_magnitude(cuimg::Norm::l1, keep_alpha); })},
        {"laplacian", "the four-neighbour Laplacian, made absolute and saturated",
         plain([](Picture& picture) {
             const cuimg::Type type = picture.format().type;
             picture.steps.laplacian(cuimg::Neighbors::four, keep_alpha).into(type);
         })},
        {"blur:N", "a Gaussian blur over N x N pixels; N is odd, up to 127",
         windowed([](cuimg::Pipeline& steps, int side) { steps.gaussian_blur(side, keep_alpha); })},
        {"box:N", "the mean of N x N pixels; N is odd, up to 255",
         windowed([](cuimg::Pipeline& steps, int side) { steps.box_blur(side, keep_alpha); })},
        {"erode:N[,SHAPE]", "the darkest of N x N pixels, up to 255, or of an ellipse or a cross, up to 63",
         shaped([](cuimg::Pipeline& steps, const auto& element) { steps.erode(element, keep_alpha); })},
        {"dilate:N[,SHAPE]", "the brightest of them",
         shaped([](cuimg::Pipeline& steps, const auto& element) { steps.dilate(element, keep_alpha); })},
        {"open:N[,SHAPE]", "erode and then dilate, which removes small bright spots",
         shaped([](cuimg::Pipeline& steps, const auto& element) { steps.open(element, keep_alpha); })},
        {"close:N[,SHAPE]", "dilate and then erode, which fills small dark ones",
         shaped([](cuimg::Pipeline& steps, const auto& element) { steps.close(element, keep_alpha); })},
        {"median:N", "the median of N x N pixels; N is odd, up to 31, or past 8 bits up to 7",
         windowed([](cuimg::Pipeline& steps, int side) { steps.median(side, keep_alpha); })},
        {"bilateral:DIAMETER,SIGMA_COLOR,SIGMA_SPACE", "a blur that keeps edges; DIAMETER is up to 31",
         bilateral},
        {"adaptive:N,C", "8-bit gray, made white where it is above the mean of N x N pixels minus C",
         adaptive},
    };
}

}  // namespace examples
