// Writes a fused kernel's source. It only puts the library's own types together: no formula, no constant and
// no text of the caller's is in it.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "src/pipeline/planner.hpp"

namespace cuimg {

// The pointwise steps on one side of a kernel's filter, or all if it has none.
struct FusedChain {
    Steps steps;
    std::vector<Source> loaded;       // The images that the kernel loads for them.
    std::vector<std::byte> functors;  // A kernels::Chain.
};

struct FusedShape {
    Steps steps;
    FusedChain before;
    const Step* filter;  // Or null.
    FusedChain after;
    int lane_pixels;

    Format format_of(const Source& image) const { return image ? image->format() : steps.first->input; }
};

std::string kernel_source(const FusedShape& shape);

}  // namespace cuimg
