// Runs one step with its node's own kernel or CPU loop.
#pragma once

#include <vector>

#include "src/graph/graph.hpp"

namespace cuimg {

// The parts of a Subgraph's images that one pass works on. They have been checked, and are all on the GPU or
// all on the host.
struct PassImages {
    std::vector<ConstImageView> loads;
    OutputImages stores;
    ImagePart loaded_part;  // For an image of the full resolution.
    ImagePart stored_part;
    // A step that passes samples on starts its output as a copy. If that would destroy one of its other
    // inputs, it makes its result in this image. Otherwise this is empty.
    ImageView spare;
    void* scratch = nullptr;
};

// The subgraph has one step.
void run_unfused(const Subgraph& lone_step, const PassImages& images, StreamRef stream);

// Within the GPU, or within the host. It waits for nothing.
void copy_image(const char* caller, ConstImageView src, ImageView dst, StreamRef stream);

}  // namespace cuimg
