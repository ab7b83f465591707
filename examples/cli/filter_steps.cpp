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

}  // namespace

std::vector<StepKind> filter_steps() {
    return {
        {"sobel", "edges: |dx| + |dy| of each channel, saturated",
         plain([](Picture& picture) { picture.steps.sobel_magnitude(cuimg::Norm::l1, keep_alpha); })},
        {"laplacian", "the four-neighbour Laplacian, made absolute and saturated",
         plain([](Picture& picture) { picture.steps.laplacian(cuimg::Neighbors::four, keep_alpha); })},
        {"blur:N", "a Gaussian blur over N x N pixels; N is odd, up to 31",
         windowed([](cuimg::Pipeline& steps, int side) { steps.gaussian_blur(side, keep_alpha); })},
        {"box:N", "the mean of N x N pixels; N is odd, up to 31",
         windowed([](cuimg::Pipeline& steps, int side) { steps.box_blur(side, keep_alpha); })},
        {"erode:N", "the darkest of N x N pixels, up to 31",
         windowed([](cuimg::Pipeline& steps, int side) { steps.erode(side, keep_alpha); })},
        {"dilate:N", "the brightest of N x N pixels, up to 31",
         windowed([](cuimg::Pipeline& steps, int side) { steps.dilate(side, keep_alpha); })},
    };
}

}  // namespace examples
