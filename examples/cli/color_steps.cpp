// The steps for colour and thresholds.
#include <limits>
#include <stdexcept>

#include "examples/cli/deep_contrast.hpp"
#include "examples/cli/step.hpp"
#include "examples/common/adapt.hpp"

namespace examples {
namespace {

using cuimg::Alpha;
using cuimg::ChannelOrder;
using cuimg::Type;

Step weighted_gray(const StepArguments& arguments) {
    return [rgb = arguments.numbers(3)](Picture& picture) {
        weigh_into_gray(picture, {rgb[0], rgb[1], rgb[2]});
    };
}

// From the HSV of floats. OpenCV has no HSV of 16 bits, so each sample is 257 times what 8 bits would give,
// except a hue in degrees.
void hsv_into_16_bits(Picture& picture, cuimg::HueRange range) {
    const auto for_hue_and_others = [&](double hue, double others) {
        cuimg::Scalar values{hue, others, others};
        if (picture.format().channels == 4) values.push_back(others);
        return values;
    };
    const double per_degree = range == cuimg::HueRange::degrees ? 1 : 257 / 2.0;
    const double any = std::numeric_limits<double>::infinity();
    const Input rounds_to_full_turn = picture.branch(picture.steps.keep(), [&](cuimg::Pipeline& steps) {
        steps.in_range(for_hue_and_others(360 - 0.5 / per_degree, -any), any);
    });
    picture.steps.subtract(for_hue_and_others(360, 0)).where(rounds_to_full_turn);
    picture.steps.convert(Type::u16, for_hue_and_others(per_degree, 65535), 0);
}

void convert_to_hsv(Picture& picture, cuimg::HueRange range) {
    const Type type = picture.format().type;
    make_color(picture, type == Type::u8 ? Type::u8 : Type::f32);
    picture.steps.to_hsv(picture.order, type == Type::u8 ? range : cuimg::HueRange::degrees);
    if (type == Type::u16) hsv_into_16_bits(picture, range);
    // Bytes in degrees have become 16 bits, where opaque is 65535.
    if (type == Type::u8 && picture.format() == cuimg::Format{Type::u16, 4})
        picture.steps.scale_channels({1, 1, 1, 257});
    picture.order = ChannelOrder::rgb;
    picture.traits.is_in_source_colors = false;
}

void hsv(Picture& picture) {
    convert_to_hsv(picture, cuimg::HueRange::half);
}

Step hsv_in_degrees(const StepArguments& arguments) {
    if (arguments.text() != "degrees") throw std::invalid_argument("write it as hsv or hsv:degrees");
    return [](Picture& picture) { convert_to_hsv(picture, cuimg::HueRange::degrees); };
}

void invert(Picture& picture) {
    picture.steps.invert();
}

Step weights(const StepArguments& arguments) {
    return [rgb = arguments.numbers(3)](Picture& picture) {
        make_color(picture, picture.format().type);
        picture.steps.scale_channels(in_memory_order(picture, rgb));
    };
}

Step channel(const StepArguments& arguments) {
    const int typed = arguments.whole_numbers(1).front();
    if (typed < 0 || typed > 3) throw std::invalid_argument("N must be 0, 1, 2 or 3");
    return [typed](Picture& picture) {
        make_color(picture, picture.format().type);
        if (typed >= picture.format().channels) throw std::invalid_argument("the image has no alpha");
        const int index = picture.order == ChannelOrder::bgr && typed < 3 ? 2 - typed : typed;
        picture.steps.map_channels({index});
        picture.traits.has_transparency = false;
        if (index == 3) picture.traits.is_in_source_colors = false;
        picture.order = ChannelOrder::bgr;
    };
}

Step blend(StepArguments& arguments) {
    const std::size_t comma = arguments.text().rfind(',');  // The file's name may have commas too.
    if (comma == std::string::npos) throw std::invalid_argument("write it as blend:FILE,W");
    const double weight = StepArguments(arguments.text().substr(comma + 1)).number();
    if (weight < 0 || weight > 1) throw std::invalid_argument("W must be from 0 to 1");
    return [weight, image = arguments.image(arguments.text().substr(0, comma))](Picture& picture) {
        const Input other = image.as_partner_of(picture);
        picture.steps.blend(other, 1 - weight, weight, Alpha::copy);
    };
}

Step threshold(const StepArguments& arguments) {
    return [level = arguments.number()](Picture& picture) {
        const double white = full_scale(picture.format().type);
        picture.steps.threshold(level, white, cuimg::ThresholdMode::binary, Alpha::copy);
    };
}

void otsu(Picture& picture) {
    make_visible_gray(picture);
    const Type type = picture.format().type;
    if (type == Type::u8 || type == Type::u16) {
        picture.steps.otsu_threshold();
    } else {
        picture.add_host_step("threshold:otsu", {Type::u8, 1}, otsu_deep);
    }
    if (type == Type::u16) picture.steps.convert(Type::u8);
    picture.traits.is_in_source_colors = false;
}

Step demosaic(const StepArguments& arguments) {
    using cuimg::BayerPattern;
    const auto pattern = arguments.choice<BayerPattern>({{"rggb", BayerPattern::rggb},
                                                         {"bggr", BayerPattern::bggr},
                                                         {"grbg", BayerPattern::grbg},
                                                         {"gbrg", BayerPattern::gbrg}});
    return [pattern](Picture& picture) {
        if (picture.format().channels != 1)
            throw std::invalid_argument("the image is in colour already; a raw one has one channel");
        picture.steps.demosaic(pattern, ChannelOrder::bgr);
        picture.order = ChannelOrder::bgr;
    };
}

}  // namespace

std::vector<StepKind> color_steps() {
    return {
        {"gray", "gray by BT.601", plain(make_gray)},
        {"gray:R,G,B", "gray by these weights, such as 0.3,0.59,0.11", weighted_gray},
        {"hsv", "HSV as OpenCV stores it: H in the file's blue, 0..179 in bytes, and V in its red",
         plain(hsv)},
        {"hsv:degrees", "the same with H 0..359, in 16 bits or more", hsv_in_degrees},
        {"demosaic:PATTERN", "colour from a raw Bayer image that starts with rggb, bggr, grbg or gbrg",
         demosaic},
        {"invert", "the negative", plain(invert)},
        {"weights:R,G,B", "multiply each channel by its weight", weights},
        {"channel:N", "one channel: 0, 1, 2 are R, G, B (after hsv: H, S, V), and 3 is alpha", channel},
        {"blend:FILE,W", "W parts of FILE, which has the same size, and 1 - W of the image", blend},
        {"threshold:T", "white where a sample is above T, and black elsewhere", threshold},
        {"threshold:otsu", "gray, made black and white at Otsu's level", plain(otsu)},
    };
}

}  // namespace examples
