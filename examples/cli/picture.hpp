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
#include "examples/common/metadata.hpp"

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

// What is known of an image besides its samples.
struct Traits {
    std::optional<Resolution> resolution;
    bool has_transparency = false;
    // False once the samples are hues, labels, edges or the like, which the source's profile does not
    // describe.
    bool is_in_source_colors = true;
};

// An image that the pipeline can read again.
struct KeptPicture {
    Input image;
    cuimg::Size size;
    cuimg::ChannelOrder order;
    Traits traits;
};

// A step that needs numbers from the whole image, which a pipeline cannot give it. So the steps before it
// run on their own, and its result is a further input of the steps after it.
struct HostStep {
    using Compute = std::function<void(cuimg::ConstImageView src, cuimg::ImageView dst)>;

    std::string name;
    cuimg::Pipeline steps_before;
    std::size_t further_inputs_before;
    Compute compute;
    std::shared_ptr<cuimg::Image> result;
};

// What the 16 bits of a label image hold.
inline constexpr int most_labels = 65535;

struct Picture {
    cuimg::Pipeline steps;
    cuimg::Size size;
    Traits traits;
    // Where the first of a typed triple is: R, or after `hsv`, H.
    cuimg::ChannelOrder order = cuimg::ChannelOrder::bgr;
    Scope scope{};
    std::map<std::string, KeptPicture> by_name{};
    std::vector<std::shared_ptr<const cuimg::Image>> further_inputs{};  // The pipeline's, after the source.
    std::vector<HostStep> host_steps{};
    // After a `label`, one f32 pixel that is above 0 if there were more than most_labels.
    std::optional<Input> labels_past_limit{};

    cuimg::Format format() const { return steps.output_format(); }

    KeptPicture keep() { return {steps.keep(), size, order, traits}; }
    void go_on_from(const KeptPicture& kept);
    // Throws unless a step has kept one by this name.
    const KeptPicture& named(const std::string& name) const;

    Input add_input(std::shared_ptr<const cuimg::Image> image);
    // Goes on from what `compute` makes of the picture. Both its images are on the host, and have one size.
    void add_host_step(const std::string& name, cuimg::Format result_format,
                       const HostStep::Compute& compute);
    // Adds steps that start from another image, and returns their result. The picture stays as it is.
    Input branch(Input from, const std::function<void(cuimg::Pipeline&)>& add_steps);
};

// As adapt() does.
void change_format(Picture& picture, cuimg::Format format);

// The format in which a picture meets another image: its own, in colour if that has it.
cuimg::Format common_format(cuimg::Format picture, cuimg::Format other);

// Repeats gray into three channels, and rescales the samples to this type.
void make_color(Picture& picture, cuimg::Type type);

// A picture with transparency keeps it, and so stays in four channels.
void weigh_into_gray(Picture& picture, cuimg::GrayWeights weights);
// By BT.601, unless it is gray already.
void make_gray(Picture& picture);
// The same in one channel, with what is transparent as white if the rest is dark, and otherwise as black. For
// the steps that look for objects and edges, which must not find them in colours that nobody sees.
void make_visible_gray(Picture& picture);

// Gives a u8c1 image that is 255 where a pixel is neither black nor fully transparent.
void add_mask_of_set_pixels(cuimg::Pipeline& steps);

cuimg::Scalar in_memory_order(const Picture& picture, const std::vector<double>& triple);

// With a region or a mask, the step works on the whole picture, and only that part of its result is taken.
void add_in_scope(Picture& picture, const std::function<void(Picture&)>& step);

}  // namespace examples
