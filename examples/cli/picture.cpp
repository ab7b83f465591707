#include "examples/cli/picture.hpp"

#include <algorithm>
#include <stdexcept>

namespace examples {
namespace {

std::string text_of(cuimg::Size size) {
    return std::to_string(size.width) + "x" + std::to_string(size.height);
}

// The format in which a picture meets another image: its own, in colour if that has it.
cuimg::Format common_format(cuimg::Format picture, cuimg::Format other) {
    return {picture.type, other.channels >= 3 ? std::max(picture.channels, 3) : picture.channels};
}

void draw_mask(const Scope& scope, cuimg::ImageView mask) {
    const cuimg::Rect region = scope.region.value_or(cuimg::Rect{0, 0, mask.width(), mask.height()});
    cuimg::fill(mask, 0);
    scope.mask ? cuimg::copy(scope.mask->roi(region), mask.roi(region)) : cuimg::fill(mask.roi(region), 255);
}

}  // namespace

void change_format(Picture& picture, cuimg::Format format) {
    if (picture.format() != format) adapt(picture.steps(), format);
}

void make_color(Picture& picture, cuimg::Type type) {
    change_format(picture, {type, std::max(picture.format().channels, 3)});
}

void weigh_into_gray(Picture& picture, cuimg::GrayWeights weights) {
    make_color(picture, picture.format().type);
    picture.steps().to_gray(picture.order, weights);
    picture.order = cuimg::ChannelOrder::bgr;
}

void make_gray(Picture& picture) {
    if (picture.format().channels > 1) weigh_into_gray(picture, cuimg::gray_bt601);
}

cuimg::Scalar in_memory_order(const Picture& picture, const std::vector<double>& triple) {
    const std::size_t red = picture.order == cuimg::ChannelOrder::rgb ? 0 : 2;
    return {triple[red], triple[1], triple[2 - red]};
}

void check_size(const Picture& picture, const cuimg::Image& file) {
    if (file.size() == picture.job.size()) return;
    throw std::invalid_argument("the file is " + text_of(file.size()) + ", but the image is " +
                                text_of(picture.job.size()));
}

cuimg::Pipeline::Input partner(Picture& picture, const cuimg::Image& file) {
    check_size(picture, file);
    change_format(picture, common_format(picture.format(), file.format()));
    return picture.job.input(picture.job.add_image(picture.format(), [&file](cuimg::ImageView image) {
        cuimg::copy(adapted(file, image.format()), image);
    }));
}

void add_in_scope(Picture& picture, const std::function<void(Picture&)>& step) {
    if (!picture.scope.region && !picture.scope.mask) return step(picture);

    Job& job = picture.job;
    const cuimg::ChannelOrder order = picture.order;
    const cuimg::Format format_before = picture.format();
    const Job::Slot before = job.store();
    step(picture);
    const cuimg::Format format = common_format(format_before, picture.format());
    change_format(picture, format);
    const Job::Slot result = job.store();

    job.go_on_from(before);
    picture.order = order;
    change_format(picture, format);
    const cuimg::Pipeline::Input changed = job.input(result);
    const cuimg::Pipeline::Input mask = job.input(job.add_image(
        {cuimg::Type::u8, 1}, [scope = picture.scope](cuimg::ImageView image) { draw_mask(scope, image); }));
    picture.steps().copy(changed, cuimg::Alpha::leave).where(mask);
}

}  // namespace examples
