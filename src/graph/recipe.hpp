// A pipeline as the caller has described it: its inputs and its steps.
#pragma once

#include <vector>

#include "src/graph/step.hpp"

namespace cuimg {

// The images of one run.
struct Images {
    std::vector<ConstImageView> inputs;
    OutputImages outputs;

    Size size() const { return inputs[0].size(); }
    int count() const { return static_cast<int>(inputs.size()) + outputs.size(); }
    int count(Memory memory) const;
};

struct Recipe {
    std::vector<Format> inputs;  // The source first.
    std::vector<Step> steps;
    Fusion fusion;

    Format output() const { return steps.empty() ? inputs[0] : steps.back().output; }
    int outputs() const { return steps.empty() ? 1 : steps.back().outputs; }

    // How far all the steps together reach past an output pixel.
    Halo halo() const;
    // The bytes of one pixel of every input and output, added up.
    std::size_t bytes_per_pixel() const;
    // The most bytes that a pixel has anywhere in the chain.
    std::size_t widest_pixel() const;
};

}  // namespace cuimg
