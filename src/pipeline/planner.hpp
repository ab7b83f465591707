// Decides which steps share a kernel.
#pragma once

#include <cstddef>
#include <vector>

#include "src/pipeline/step.hpp"

namespace cuimg {

// Consecutive steps of a pipeline.
struct Steps {
    const Step* first;
    const Step* last;  // Past the end.

    const Step* begin() const { return first; }
    const Step* end() const { return last; }
    std::ptrdiff_t size() const { return last - first; }
    const Step& back() const { return last[-1]; }

    // The first filter, or end().
    const Step* filter() const;
    // The pipeline's inputs that they read, each once.
    std::vector<Pipeline::Input> further_inputs() const;
};

bool can_fuse(const Step& step);

// As few groups as there can be, each of which fits in a kernel with so many bytes of parameters.
std::vector<Steps> plan(Steps steps, std::size_t parameter_bytes);

}  // namespace cuimg
