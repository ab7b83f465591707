// The steps for colour and thresholds.
#include <stdexcept>

#include "examples/cli/second_image.hpp"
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

void convert_to_hsv(Picture& picture, cuimg::HueRange range) {
    make_color(picture, Type::u8);
    picture.steps.to_hsv(picture.order, range);
    picture.order = ChannelOrder::rgb;
}

void hsv(Picture& picture) {
    convert_to_hsv(picture, cuimg::HueRange::half);
}

Step hsv_in_degrees(const StepArguments& arguments) {
    if (arguments.text() != "degrees") throw std::invalid_argument("write it as hsv or hsv:degrees");
    return [](Picture& picture) {
        convert_to_hsv(picture, cuimg::HueRange::degrees);
        // In a 16-bit file, opaque is 65535.
        if (picture.format().channels == 4) {
            picture.steps.scale_channels({1, 1, 1, 257});
        }
    };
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
        picture.order = ChannelOrder::bgr;
    };
}

Step blend(const StepArguments& arguments) {
    const std::size_t comma = arguments.text().rfind(',');  // The file's name may have commas too.
    if (comma == std::string::npos) throw std::invalid_argument("write it as blend:FILE,W");
    const double weight = StepArguments(arguments.text().substr(comma + 1)).number();
    if (weight < 0 || weight > 1) throw std::invalid_argument("W must be from 0 to 1");
    return [weight, image = SecondImage(arguments.text().substr(0, comma))](Picture& picture) {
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
    make_gray_bytes(picture);
    picture.steps.otsu_threshold();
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
        {"hsv", "8-bit HSV as OpenCV stores it: H 0..179 in the file's blue, V in its red", plain(hsv)},
        {"hsv:degrees", "the same in 16 bits, with H 0..359", hsv_in_degrees},
        {"demosaic:PATTERN", "colour from a raw Bayer image that starts with rggb, bggr, grbg or gbrg",
         demosaic},
        {"invert", "the negative", plain(invert)},
        {"weights:R,G,B", "multiply each channel by its weight", weights},
        {"channel:N", "one channel: 0, 1, 2 are R, G, B (after hsv: H, S, V), and 3 is alpha", channel},
        {"blend:FILE,W", "W parts of FILE, which has the same size, and 1 - W of the image", blend},
        {"threshold:T", "white where a sample is above T, and black elsewhere", threshold},
        {"threshold:otsu", "8-bit gray, made black and white at Otsu's level", plain(otsu)},
    };
}

}  // namespace examples
