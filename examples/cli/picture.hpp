// The image as the steps so far will have made it, and what the steps have in common.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "examples/cli/job.hpp"
#include "examples/common/adapt.hpp"

namespace examples {

// What the steps `scale`, `region` and `mask` have set.
struct Scope {
    cuimg::Scale scale;
    std::optional<cuimg::Rect> region;
    std::shared_ptr<const cuimg::Image> mask;  // Null without one.
};

struct Picture {
    Job job;
    // Where the first of a typed triple is: R, or after `hsv`, H.
    cuimg::ChannelOrder order = cuimg::ChannelOrder::bgr;
    Scope scope{};

    cuimg::Pipeline& steps() { return job.steps(); }
    cuimg::Format format() const { return job.format(); }
};

// As adapt() does.
void change_format(Picture& picture, cuimg::Format format);

// Repeats gray into three channels, and rescales the samples to this type.
void make_color(Picture& picture, cuimg::Type type);

void weigh_into_gray(Picture& picture, cuimg::GrayWeights weights);
// By BT.601, unless it is gray already.
void make_gray(Picture& picture);

cuimg::Scalar in_memory_order(const Picture& picture, const std::vector<double>& triple);

// Throws if a second file's size differs from the picture's.
void check_size(const Picture& picture, const cuimg::Image& file);

// A second file in the picture's format. If only the file has colour, the picture gets it too. The file
// must last as long as the job.
cuimg::Pipeline::Input partner(Picture& picture, const cuimg::Image& file);

// With a region or a mask, the step works on the whole picture, and only that part of its result is taken.
void add_in_scope(Picture& picture, const std::function<void(Picture&)>& step);

}  // namespace examples
