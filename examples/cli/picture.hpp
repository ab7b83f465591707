// The image as the steps so far will have made it, and what the steps have in common.
#pragma once

#include <cuimg/cuimg.hpp>

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "examples/common/adapt.hpp"

namespace examples {

using Input = cuimg::Pipeline::Input;

// What the steps `scale`, `region` and `mask` have set.
struct Scope {
    cuimg::Scale scale;
    // Each is a u8c1 image that is 255 where the steps apply, and 0 elsewhere.
    std::optional<Input> region;
    std::optional<Input> mask;

    bool is_partial() const { return region || mask; }
};

// An image that the pipeline can read again.
struct KeptPicture {
    Input image;
    cuimg::Size size;
    cuimg::ChannelOrder order;
};

// What the 16 bits of a label image hold.
inline constexpr int most_labels = 65535;

struct Picture {
    cuimg::Pipeline steps;
    cuimg::Size size;
    // Where the first of a typed triple is: R, or after `hsv`, H.
    cuimg::ChannelOrder order = cuimg::ChannelOrder::bgr;
    Scope scope{};
    std::map<std::string, KeptPicture> by_name{};
    std::vector<std::shared_ptr<const cuimg::Image>> further_inputs{};  // The pipeline's, after the source.
    // After a `label`, one f32 pixel that is above 0 if there were more than most_labels.
    std::optional<Input> labels_past_limit{};

    cuimg::Format format() const { return steps.output_format(); }

    KeptPicture keep() { return {steps.keep(), size, order}; }
    void go_on_from(const KeptPicture& kept);
    // Throws unless a step has kept one by this name.
    const KeptPicture& named(const std::string& name) const;

    Input add_input(std::shared_ptr<const cuimg::Image> image);
    // Adds steps that start from another image, and returns their result. The picture stays as it is.
    Input branch(Input from, const std::function<void(cuimg::Pipeline&)>& add_steps);
};

// As adapt() does.
void change_format(Picture& picture, cuimg::Format format);

// The format in which a picture meets another image: its own, in colour if that has it.
cuimg::Format common_format(cuimg::Format picture, cuimg::Format other);

// Repeats gray into three channels, and rescales the samples to this type.
void make_color(Picture& picture, cuimg::Type type);

void weigh_into_gray(Picture& picture, cuimg::GrayWeights weights);
// By BT.601, unless it is gray already.
void make_gray(Picture& picture);
void make_gray_bytes(Picture& picture);

// Gives a u8c1 image that is 255 where any colour is not 0. Alpha does not count.
void add_mask_of_set_pixels(cuimg::Pipeline& steps);

cuimg::Scalar in_memory_order(const Picture& picture, const std::vector<double>& triple);

// With a region or a mask, the step works on the whole picture, and only that part of its result is taken.
void add_in_scope(Picture& picture, const std::function<void(Picture&)>& step);

}  // namespace examples
