// The steps that change no pixel, but how the steps after them work.
#include <cmath>
#include <limits>
#include <memory>
#include <stdexcept>

#include "examples/cli/step.hpp"
#include "examples/common/image_file.hpp"

namespace examples {
namespace {

Step scale(const StepArguments& arguments) {
    const int exponent = arguments.whole_numbers(1).front();
    if (std::abs(exponent) > cuimg::max_scale) throw std::invalid_argument("N must be from -31 to 31");
    return [exponent](Picture& picture) { picture.scope.scale = {exponent}; };
}

Step region(const StepArguments& arguments) {
    if (arguments.text() == "all") return [](Picture& picture) { picture.scope.region.reset(); };
    const std::vector<int> numbers = arguments.whole_numbers(4);
    return [rect = cuimg::Rect{numbers[0], numbers[1], numbers[2], numbers[3]}](Picture& picture) {
        const cuimg::Image like(picture.job.size(), {}, cuimg::Memory::host);
        like.roi(rect);  // Throws if it is outside.
        picture.scope.region = rect;
    };
}

Step mask(const StepArguments& arguments) {
    if (arguments.text() == "none") return [](Picture& picture) { picture.scope.mask.reset(); };
    return [file = std::make_shared<cuimg::Image>(read_image(arguments.text()))](Picture& picture) {
        check_size(picture, *file);
        const cuimg::Image& image = *file;
        const double any_alpha = std::numeric_limits<double>::infinity();
        cuimg::Image chosen = image_like(image, {cuimg::Type::u8, 1});
        cuimg::in_range(image, chosen, 0,
                        image.format().channels == 4 ? cuimg::Scalar{0, 0, 0, any_alpha} : 0);
        cuimg::invert(chosen, chosen);
        picture.scope.mask = std::make_shared<cuimg::Image>(std::move(chosen));
    };
}

}  // namespace

std::vector<StepKind> scope_steps() {
    return {
        {"scale:N", "the arithmetic after this divides its results by 2^N", scale, StepRole::sets_scope},
        {"region:X,Y,W,H", "the steps after this change only that rectangle; region:all ends it", region,
         StepRole::sets_scope},
        {"mask:FILE", "the steps after this change only where FILE is not black; mask:none ends it", mask,
         StepRole::sets_scope},
    };
}

}  // namespace examples
