// How the kernels of a resize in two passes read their weights: a group of taps in one load.
#pragma once

#include "kernels/engines/shared/packet.cuh"
#include "kernels/engines/two_pass/weights.hpp"

namespace cuimg::kernels {

using WeightGroup = Words<taps_per_group>;

// The groups of one output along the axis, in the order of their taps.
CUIMG_DEVICE const WeightGroup* weight_groups(const AxisWeights& axis, int output) {
    return reinterpret_cast<const WeightGroup*>(axis.weights_of(output));
}

}  // namespace cuimg::kernels
