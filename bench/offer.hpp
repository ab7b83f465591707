// What the sweep tries with one format.
#pragma once

#include <array>

#include "bench/shaped_cases.hpp"

namespace cuimg::bench {

inline constexpr std::array all_types{Type::u8, Type::u16, Type::s16, Type::s32, Type::f16, Type::f32};

// One image of `count` planes, one above the other.
inline PerChannel<ImageView> planes_of(ImageView image, int count) {
    const int height = image.height() / count;
    PerChannel<ImageView> planes;
    for (int i = 0; i < count; ++i) planes.push_back(image.roi({0, i * height, image.width(), height}));
    return planes;
}

inline Case writing(Format output, Case test, Output use = Output::written) {
    test.output = output;
    test.use_of_output = use;
    return test;
}

struct Offer {
    Format format;  // The first input's. For a tensor, and from NV12, the output's.

    std::vector<Case> arithmetic() const;
    std::vector<Case> pixels() const;
    std::vector<Case> filters() const;
    std::vector<Case> resizes() const;
    std::vector<Case> tensors(TensorLayout layout) const;
    std::vector<Case> measurements() const;

    Case unary(const std::string& name, const Call& call) const { return {name, {format}, format, call}; }
    Case binary(const std::string& name, const Call& call) const {
        return {name, {format, format}, format, call};
    }
    Format as(Type type) const { return {type, format.channels}; }

    Case into_planes(const char* name, Format plane, int count, const Call& call) const {
        return shaped(
            name,
            [=, input = format](Size size) {
                return Shapes{{{size, input}}, {{size.width, size.height * count}, plane}};
            },
            call);
    }
};

}  // namespace cuimg::bench
