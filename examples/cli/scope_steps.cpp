// The steps that change no pixel, but how the steps after them work.
#include <cmath>
#include <memory>
#include <stdexcept>

#include "examples/cli/step.hpp"

namespace examples {
namespace {

Step scale(const StepArguments& arguments) {
    const int exponent = arguments.whole_numbers(1).front();
    if (std::abs(exponent) > cuimg::max_scale) throw std::invalid_argument("N must be from -31 to 31");
    return [exponent](Picture& picture) { picture.scope.scale = {exponent}; };
}

// A mask of the picture's size, stretched from one row or column. So the pipeline's input stays small,
// however many regions there are.
Input stretched_mask(Picture& picture, cuimg::Size line, cuimg::Rect chosen) {
    auto image = std::make_shared<cuimg::Image>(line, cuimg::Format{cuimg::Type::u8, 1}, cuimg::Memory::host);
    cuimg::fill(*image, 0);
    cuimg::fill(image->roi(chosen), 255);
    return picture.branch(picture.add_input(image), [&](cuimg::Pipeline& steps) {
        steps.resize(picture.size, cuimg::Interpolation::nearest);
    });
}

Step region(const StepArguments& arguments) {
    if (arguments.text() == "all") return [](Picture& picture) { picture.scope.region.reset(); };
    const std::vector<int> numbers = arguments.whole_numbers(4);
    return [rect = cuimg::Rect{numbers[0], numbers[1], numbers[2], numbers[3]}](Picture& picture) {
        const cuimg::Image like(picture.size, {}, cuimg::Memory::host);
        like.roi(rect);  // Throws if it is outside.
        const Input columns = stretched_mask(picture, {picture.size.width, 1}, {rect.x, 0, rect.width, 1});
        const Input rows = stretched_mask(picture, {1, picture.size.height}, {0, rect.y, 1, rect.height});
        picture.scope.region =
            picture.branch(rows, [&](cuimg::Pipeline& steps) { steps.bitwise_and(columns); });
    };
}

Step mask(StepArguments& arguments) {
    if (arguments.text() == "none") return [](Picture& picture) { picture.scope.mask.reset(); };
    return [image = arguments.image(arguments.text())](Picture& picture) {
        picture.scope.mask = picture.branch(image.beside(picture), add_mask_of_set_pixels);
    };
}

}  // namespace

std::vector<StepKind> scope_steps() {
    return {
        {"scale:N", "the arithmetic after this divides its results by 2^N", scale,
         StepRole::serves_later_steps},
        {"region:X,Y,W,H", "the steps after this change only that rectangle; region:all ends it", region,
         StepRole::serves_later_steps},
        {"mask:FILE",
         "the steps after this change only where FILE is neither black nor transparent; mask:none ends it",
         mask, StepRole::serves_later_steps},
    };
}

}  // namespace examples
