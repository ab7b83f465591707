// Thresholding as a part of other steps.
#pragma once

#include <cuimg/threshold.hpp>

#include "src/graph/pointwise_node.hpp"

namespace cuimg {

// A threshold of u8 or u16. It reads its level when it runs, from memory on the side where the images are.
PointwiseNode stored_level_node(const char* name, const int* level, double value, ThresholdMode mode);

}  // namespace cuimg
