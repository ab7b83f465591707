// What the program's steps work on, and what they have in common.
#pragma once

#include <cuimg/cuimg.hpp>

#include <functional>
#include <optional>
#include <vector>

#include "examples/common/adapt.hpp"

namespace examples {

// What the steps `scale`, `region` and `mask` have set.
struct Scope {
    cuimg::Scale scale;
    std::optional<cuimg::Rect> region;
    std::optional<cuimg::Image> mask;
};

struct Picture {
    cuimg::Image image;
    // Where the first of a typed triple is: R, or after `hsv`, H.
    cuimg::ChannelOrder order = cuimg::ChannelOrder::bgr;
    Scope scope{};
};

// Repeats gray into three channels, and rescales the samples to this type.
void make_color(Picture& picture, cuimg::Type type);

// Replaces the picture with what `operation(src, dst)` makes of it.
template <class Operation>
void replace(Picture& picture, cuimg::Format format, Operation operation) {
    cuimg::Image result = image_like(picture.image, format);
    operation(picture.image, result);
    picture.image = std::move(result);
}

cuimg::Scalar in_memory_order(const Picture& picture, const std::vector<double>& triple);

// A second file, in the picture's memory. Throws if its size differs.
cuimg::Image beside(const Picture& picture, const cuimg::Image& file);

// The same in the picture's format. If only the file has colour, the picture gets it too.
cuimg::Image partner(Picture& picture, const cuimg::Image& file);

// With a region or a mask, the step runs on a copy, and only that part of its result is taken.
void run_in_scope(Picture& picture, const std::function<void(Picture&)>& step);

}  // namespace examples
