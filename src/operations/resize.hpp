// Resizing as a part of other steps.
#pragma once

#include "src/graph/step.hpp"

namespace cuimg {

// Resizes the current image. `size_rule` gives the result's size from the image's.
Step resize_step(Interpolation interpolation, std::function<Size(Size)> size_rule);

}  // namespace cuimg
