// Chooses the size of the gather engine's patches, and the shared memory for their boxes.
#pragma once

#include "src/engines/gather/launch.hpp"

namespace cuimg {

struct PatchShape {
    Size size;
    int rows_per_warp;
    int warps;
    int box_room;
    int shared_bytes;  // With the box.
};

PatchShape patch_shape_for(const GatherJob& job, const gpu::Capacity& capacity);

}  // namespace cuimg
