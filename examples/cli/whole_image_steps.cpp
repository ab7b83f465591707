// The steps that look at all of the image, and so cannot be part of a pipeline.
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
        if (picture.scope.region || picture.scope.mask)
            throw std::invalid_argument("it cannot be kept to a region or a mask");
        const bool shrinks =
            size.width <= picture.job.size().width && size.height <= picture.job.size().height;
        picture.job.add_call("resize", size, [shrinks](cuimg::ConstImageView src, cuimg::ImageView dst) {
            cuimg::resize(src, dst, shrinks ? cuimg::Interpolation::area : cuimg::Interpolation::bilinear);
        });
    };
}

void otsu(Picture& picture) {
    make_gray(picture);
    change_format(picture, {cuimg::Type::u8, 1});
    picture.job.add_call(
        "otsu_threshold, threshold", picture.job.size(), [](cuimg::ConstImageView src, cuimg::ImageView dst) {
            cuimg::threshold(src, dst, cuimg::otsu_threshold(src), 255, cuimg::ThresholdMode::binary);
        });
}

}  // namespace

std::vector<StepKind> whole_image_steps() {
    return {
        {"threshold:otsu", "8-bit gray, made black and white at Otsu's level", plain(otsu)},
        {"resize:WxH", "stretch to that size: by area if it shrinks, otherwise bilinear", resize},
    };
}

}  // namespace examples
