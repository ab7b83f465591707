// What one pass works on in one run or strip.
#pragma once

#include <vector>

#include "src/base/call.hpp"

namespace cuimg {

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

    // For a lone step: see Call.
    PerChannel<kernels::ScalarRecord*> records;
    void* scratch = nullptr;
    void* settings = nullptr;
};

}  // namespace cuimg
