// The parameters that the cases for geometry and camera formats share with their NPP peers.
#pragma once

#include "bench/harness/case.hpp"

namespace cuimg::bench {

using catalogue::centre_of;
using catalogue::keystone;

// Fills an f32c2 map on the GPU with that of a lens.
void make_lens_map(ImageView map);

inline constexpr ColorMatrix color_correction{
    {{1.5, -0.3, -0.2, 2}, {-0.25, 1.4, -0.15, -1}, {-0.05, -0.45, 1.5, 3}}};

std::vector<Case> geometry_cases();
std::vector<Case> camera_cases();

}  // namespace cuimg::bench
