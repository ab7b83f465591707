#include "examples/cli/picture.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

namespace examples {
namespace {

// From gray with alpha, in four channels. No one ground would do: black ink is lost on black, and a white
// logo on white.
void lay_on_contrasting_ground(cuimg::ConstImageView src, cuimg::ImageView dst) {
    const cuimg::Type type = src.format().type;
    cuimg::Image weighted = image_like(src, src.format());
    cuimg::premultiply(src, weighted);
    const cuimg::Scalar sums = cuimg::sum(weighted).values;
    const bool is_dark = sums[0] < sums[3] / 2;

    cuimg::Pipeline steps(src.format(), cuimg::Fusion::off);
    const Input alpha = steps.map_channels({3}).keep();
    const Input ground = steps.fill(is_dark ? full_scale(type) : 0).keep();
    steps.from(steps.source()).map_channels({0}).composite(ground, alpha).run(src, dst);
}

}  // namespace

void Picture::go_on_from(const KeptPicture& kept) {
    steps.from(kept.image);
    size = kept.size;
    order = kept.order;
    traits = kept.traits;
}

const KeptPicture& Picture::named(const std::string& name) const {
    const auto found = by_name.find(name);
    if (found == by_name.end()) throw std::invalid_argument("no step keep:" + name + " comes before it");
    return found->second;
}

Input Picture::add_input(std::shared_ptr<const cuimg::Image> image) {
    return steps.add_input(further_inputs.emplace_back(std::move(image))->format());
}

void Picture::add_host_step(const std::string& name, cuimg::Format result_format,
                            const HostStep::Compute& compute) {
    const auto result = std::make_shared<cuimg::Image>(size, result_format, cuimg::Memory::host);
    host_steps.push_back({name, steps, further_inputs.size(), compute, result});
    steps.from(add_input(result));
}

Input Picture::branch(Input from, const std::function<void(cuimg::Pipeline&)>& add_steps) {
    const Input before = steps.keep();
    add_steps(steps.from(from));
    const Input result = steps.keep();
    steps.from(before);
    return result;
}

cuimg::Format common_format(cuimg::Format picture, cuimg::Format other) {
    return {picture.type, other.channels >= 3 ? std::max(picture.channels, 3) : picture.channels};
}

void change_format(Picture& picture, cuimg::Format format) {
    if (picture.format() != format) adapt(picture.steps, format);
}

void make_color(Picture& picture, cuimg::Type type) {
    change_format(picture, {type, std::max(picture.format().channels, 3)});
}

void weigh_into_gray(Picture& picture, cuimg::GrayWeights weights) {
    make_color(picture, picture.format().type);
    const Input colors = picture.steps.keep();
    const Input gray = picture.steps.to_gray(picture.order, weights).keep();
    picture.order = cuimg::ChannelOrder::bgr;
    if (picture.traits.has_transparency)
        picture.steps.merge(
            {gray, gray, picture.branch(colors, [](cuimg::Pipeline& steps) { steps.map_channels({3}); })});
}

void make_gray(Picture& picture) {
    if (picture.format().channels > 1) weigh_into_gray(picture, cuimg::gray_bt601);
}

void make_visible_gray(Picture& picture) {
    make_gray(picture);
    if (!picture.traits.has_transparency) return;
    picture.add_host_step("choosing a ground", {picture.format().type, 1}, lay_on_contrasting_ground);
    picture.traits.has_transparency = false;
}

void add_mask_of_set_pixels(cuimg::Pipeline& steps) {
    if (steps.output_format().channels < 4) {
        steps.in_range(0, 0).invert();
        return;
    }
    const Input pixels = steps.keep();
    const Input transparent =
        steps.map_channels({3}).in_range(-std::numeric_limits<double>::infinity(), 0).keep();
    steps.from(pixels).map_channels({0, 1, 2}).in_range(0, 0).bitwise_or(transparent).invert();
}

cuimg::Scalar in_memory_order(const Picture& picture, const std::vector<double>& triple) {
    const std::size_t red = picture.order == cuimg::ChannelOrder::rgb ? 0 : 2;
    return {triple[red], triple[1], triple[2 - red]};
}

void add_in_scope(Picture& picture, const std::function<void(Picture&)>& step) {
    const Scope& scope = picture.scope;
    std::optional<Input> chosen = scope.region ? scope.region : scope.mask;
    if (!chosen) return step(picture);
    if (const std::optional<Input> mask = scope.mask; mask && scope.region)
        chosen =
            picture.branch(*chosen, [other = *mask](cuimg::Pipeline& steps) { steps.bitwise_and(other); });

    const KeptPicture before = picture.keep();
    step(picture);
    const bool has_own_alpha = picture.format().channels == 4;
    const bool has_transparency = before.traits.has_transparency || picture.traits.has_transparency;
    const cuimg::Format format = common_format(before.image.format(), picture.format());
    change_format(picture, format);
    const Input changed = picture.steps.keep();

    picture.go_on_from(before);
    change_format(picture, format);
    picture.steps.copy(changed, has_own_alpha ? cuimg::Alpha::process : cuimg::Alpha::leave).where(*chosen);
    picture.traits.has_transparency = has_transparency;
}

}  // namespace examples
