#include "examples/cli/step.hpp"

namespace examples {
namespace {

constexpr cuimg::Alpha keep_alpha = cuimg::Alpha::copy;

// `filter(src, dst)` keeps the format.
template <class Filter>
Step filtering(Filter filter) {
    return [filter](Picture& picture) { replace(picture, picture.image.format(), filter); };
}

// `filter(src, dst, side)`, for a step that takes the side of a square window.
template <class Filter>
auto windowed(Filter filter) {
    return [filter](const StepArguments& arguments) {
        return filtering([filter, side = arguments.whole_numbers(1).front()](auto& src, auto& dst) {
            filter(src, dst, side);
        });
    };
}

}  // namespace

std::vector<StepKind> filter_steps() {
    return {
        {"sobel", "edges: |dx| + |dy| of each channel, saturated", plain(filtering([](auto& src, auto& dst) {
             sobel_magnitude(src, dst, cuimg::Norm::l1, keep_alpha);
         }))},
        {"laplacian", "the four-neighbour Laplacian, made absolute and saturated",
         plain(filtering(
             [](auto& src, auto& dst) { laplacian(src, dst, cuimg::Neighbors::four, keep_alpha); }))},
        {"blur:N", "a Gaussian blur over N x N pixels; N is odd, up to 31",
         windowed([](auto& src, auto& dst, int side) { gaussian_blur(src, dst, side, keep_alpha); })},
        {"box:N", "the mean of N x N pixels; N is odd, up to 31",
         windowed([](auto& src, auto& dst, int side) { box_blur(src, dst, side, keep_alpha); })},
        {"erode:N", "the darkest of N x N pixels, up to 31",
         windowed([](auto& src, auto& dst, int side) { erode(src, dst, side, keep_alpha); })},
        {"dilate:N", "the brightest of N x N pixels, up to 31",
         windowed([](auto& src, auto& dst, int side) { dilate(src, dst, side, keep_alpha); })},
    };
}

}  // namespace examples
