// The steps that change the size.
#include <algorithm>
#include <stdexcept>

#include "examples/cli/step.hpp"

namespace examples {
namespace {

// The most that a file can hold.
constexpr std::int64_t most_pixels = 1 << 30;

Step resize(const StepArguments& arguments) {
    std::string text = arguments.text();
    if (std::count(text.begin(), text.end(), 'x') != 1 || text.find(',') != std::string::npos)
        throw std::invalid_argument("write it as resize:WxH");
    std::replace(text.begin(), text.end(), 'x', ',');
    const std::vector<int> sides = StepArguments(text).whole_numbers(2);
    if (std::min(sides[0], sides[1]) < 1 || std::int64_t{sides[0]} * sides[1] > most_pixels) {
        throw std::invalid_argument("W and H must be at least 1, and make at most 2^30 pixels");
    }
    return [size = cuimg::Size{sides[0], sides[1]}](Picture& picture) {
        if (picture.scope.is_partial())
            throw std::invalid_argument("it cannot be kept to a region or a mask");
        const bool shrinks = size.width <= picture.size.width && size.height <= picture.size.height;
        picture.steps.resize(size, shrinks ? cuimg::Interpolation::area : cuimg::Interpolation::bilinear);
        picture.size = size;
    };
}

}  // namespace

std::vector<StepKind> geometry_steps() {
    return {
        {"resize:WxH", "stretch to that size: by area if it shrinks, otherwise bilinear", resize},
    };
}

}  // namespace examples
