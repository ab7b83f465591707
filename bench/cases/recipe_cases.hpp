// The whole jobs of examples/recipes, and what their NPP peers share with them.
#pragma once

#include "bench/harness/case.hpp"

namespace cuimg::bench {

// A program makes these once, and uses them for every frame.
Image dark_frame(Size frame, Memory memory);
Image gain_frame(Size frame, Memory memory);

// The output of job_classifier is one image: the overlay, and below it the rows that hold the tensor.
ImageView overlay_in(const Frame& frame);
ImageView tensor_item_in(const Frame& frame);

std::vector<Case> recipe_cases();

}  // namespace cuimg::bench
