// What the warps need of transforms.cpp.
#pragma once

#include <cuimg/transforms.hpp>

namespace cuimg {

Homography as_homography(const AffineMatrix& matrix);

// Both throw an Error that names the operation.
void check_finite(const char* operation, const Homography& matrix);
Homography inverse_for(const char* operation, const Homography& matrix);

}  // namespace cuimg
