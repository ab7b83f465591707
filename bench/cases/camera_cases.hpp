// The parameters that the cases for geometry and camera formats share with their NPP peers.
#pragma once

#include "bench/harness/case.hpp"

namespace cuimg::bench {

inline PixelPoint centre_of(Size size) {
    return {(size.width - 1) / 2.0, (size.height - 1) / 2.0};
}

// About the centre. Its divisor goes from 0.9 at the top to 1.1 at the bottom.
inline Homography keystone(Size size) {
    const auto [x, y] = centre_of(size);
    const double slope = 0.2 / size.height;
    return {{{1, x * slope, -x * slope * y}, {0, 1 + y * slope, -y * slope * y}, {0, slope, 1 - slope * y}}};
}

inline constexpr ColorMatrix color_correction{
    {{1.5, -0.3, -0.2, 2}, {-0.25, 1.4, -0.15, -1}, {-0.05, -0.45, 1.5, 3}}};

std::vector<Case> geometry_cases();
std::vector<Case> camera_cases();

}  // namespace cuimg::bench
