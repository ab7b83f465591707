// Runs one step with its node's own kernel or CPU loop.
#pragma once

#include <functional>
#include <vector>

#include "src/graph/step.hpp"

namespace cuimg {

// A step's images. They have been checked, and are all on the GPU or all on the host.
struct StepImages {
    const std::vector<ConstImageView>& inputs;  // The pipeline's.
    Rect region;                                // The part of those that the outputs cover.
    ConstImageView current;
    Offset origin;  // Where that part starts in `current`. See Call::output_origin.
    OutputImages outputs;
};

// `make_spare()` gives another image like the output. Only a step that keeps samples may ask for one.
void run_unfused(const Step& step, const StepImages& images, StreamRef stream,
                 const std::function<ImageView()>& make_spare);

void copy_image(const char* caller, ConstImageView src, ImageView dst, StreamRef stream);

}  // namespace cuimg
