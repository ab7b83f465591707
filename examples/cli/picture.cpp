#include "examples/cli/picture.hpp"

#include <algorithm>
#include <stdexcept>

namespace examples {
namespace {

std::string size_of(const cuimg::Image& image) {
    return std::to_string(image.width()) + "x" + std::to_string(image.height());
}

// `other` in the picture's format. If only it has colour, the picture gets that too.
cuimg::Image matched(Picture& picture, const cuimg::Image& other) {
    if (other.format().channels >= 3) make_color(picture, picture.image.format().type);
    return adapted(other, picture.image.format());
}

}  // namespace

void make_color(Picture& picture, cuimg::Type type) {
    const cuimg::Format format{type, std::max(picture.image.format().channels, 3)};
    if (picture.image.format() != format) picture.image = adapted(picture.image, format);
}

cuimg::Scalar in_memory_order(const Picture& picture, const std::vector<double>& triple) {
    const std::size_t red = picture.order == cuimg::ChannelOrder::rgb ? 0 : 2;
    return {triple[red], triple[1], triple[2 - red]};
}

cuimg::Image beside(const Picture& picture, const cuimg::Image& file) {
    if (file.size() != picture.image.size()) {
        throw std::invalid_argument("the file is " + size_of(file) + ", but the image is " +
                                    size_of(picture.image));
    }
    return moved_to(picture.image.memory(), file);
}

cuimg::Image partner(Picture& picture, const cuimg::Image& file) {
    return matched(picture, beside(picture, file));
}

void run_in_scope(Picture& picture, const std::function<void(Picture&)>& step) {
    const Scope& scope = picture.scope;
    if (!scope.region && !scope.mask) return step(picture);

    Picture whole{moved_to(picture.image.memory(), picture.image), picture.order, {scope.scale, {}, {}}};
    step(whole);
    const cuimg::Image result = matched(picture, whole.image);
    const cuimg::Rect region = scope.region.value_or(cuimg::Rect{0, 0, result.width(), result.height()});
    cuimg::WriteOptions options = cuimg::Alpha::leave;
    if (scope.mask) options.mask = scope.mask->roi(region);
    cuimg::copy(result.roi(region), picture.image.roi(region), options);
}

}  // namespace examples
