// What one pass works on in one run or strip.
#pragma once

#include <vector>

#include "src/base/call.hpp"

namespace cuimg {

// What one step of a pass reads of its first input, and what it makes.
struct StepRects {
    Rect input;
    Rect output;
    Size input_size;  // Of the whole images.
    Size output_size;
};

// The images have been checked, and are all on the GPU or all on the host.
struct PassOperands {
    // The parts of a Subgraph's images that the pass needs.
    std::vector<ConstImageView> loads;
    PerChannel<ImageView> stores;
    ImagePart loaded_part;  // For an image of the full resolution.
    ImagePart stored_part;
    // A step that passes samples on starts its output as a copy. If that would destroy one of its other
    // inputs, it makes its result in this image. Otherwise this is empty.
    ImageView spare;

    // Step after step, the Node::values() of each that has any that change.
    std::vector<kernels::AnySource> values;

    // For the gather engine, whose loads may each be another part: where they start, and each step's part.
    std::vector<Offset> load_origins;
    std::vector<StepRects> steps;

    // For a lone step: see Call. In the gather engine, each step with values has such settings.
    PerChannel<kernels::ScalarRecord*> records;
    void* scratch = nullptr;
    void* settings = nullptr;
};

}  // namespace cuimg
