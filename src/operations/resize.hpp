// What resize shares with the other operations that change the size.
#pragma once

#include "src/graph/nodes/step.hpp"

namespace cuimg {

// Throws if an engine that goes through the output in blocks could not count them.
void check_pixel_count(const char* operation, const char* argument, Size size);
// Throws also unless the call's source and output are both empty, or neither.
void check_resized(const char* operation, const Call& call);

// A ResultRule::size that always gives this size. Throws if no image can have it.
SizeRule fixed_size(const char* operation, Size size);

// Resizes the current image. `size_rule` gives the result's size from the image's.
Step resize_step(Interpolation interpolation, SizeRule size_rule);

}  // namespace cuimg
