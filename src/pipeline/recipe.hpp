// All that the caller has said about a pipeline.
#pragma once

#include <vector>

#include "src/pipeline/step.hpp"
#include "src/pipeline/strips.hpp"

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

    // How far all the filters together look from a pixel.
    Halo halo() const;
    // Of all the inputs and outputs together.
    std::size_t bytes_per_pixel() const;
    // The most bytes that a pixel has anywhere in the chain.
    std::size_t widest_pixel() const;
};

}  // namespace cuimg
