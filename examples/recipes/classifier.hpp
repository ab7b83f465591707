// What comes before a classifier, and after a segmentation network.
#pragma once

#include <cuimg/cuimg.hpp>

namespace recipes {

inline constexpr cuimg::Size classifier_size{224, 224};
inline constexpr int shorter_side = 256;

// From a BGR frame to one item of an NCHW tensor of floats. It is torchvision's Resize(256), CenterCrop(224),
// ToTensor() and Normalize() on a Pillow image.
inline cuimg::Pipeline classifier_input() {
    return cuimg::Pipeline({cuimg::Type::u8, 3})
        .to_tensor(cuimg::ChannelOrder::bgr, {classifier_size},
                   {cuimg::CenterCrop{shorter_side}, cuimg::Interpolation::pillow_bilinear,
                    cuimg::imagenet_normalization});
}

// In BGR.
inline cuimg::Palette class_colors() {
    return cuimg::Palette({{0, 0, 0}, {0, 0, 255}, {0, 220, 255}, {0, 200, 0}, {255, 90, 0}, {255, 0, 200}});
}

// Its inputs are a BGR frame, and a u8c1 image of any size that has each pixel's class.
inline cuimg::Pipeline segmentation_overlay() {
    cuimg::Pipeline p({cuimg::Type::u8, 3});
    const auto frame = p.source();
    const auto classes = p.add_input({cuimg::Type::u8, 1});
    p.from(classes)
        .resize(frame, cuimg::Interpolation::nearest)
        .look_up(class_colors())
        .blend(frame, 0.5, 0.5);
    return p;
}

}  // namespace recipes
