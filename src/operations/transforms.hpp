// What the warps and the lens models need of transforms.cpp.
#pragma once

#include <cuimg/transforms.hpp>

namespace cuimg {

Homography product_of(const Homography& a, const Homography& b);
Homography as_homography(const AffineMatrix& matrix);

// Both throw an Error that names the operation.
void check_finite(const char* operation, const Homography& matrix);
Homography inverse_for(const char* operation, const Homography& matrix);

}  // namespace cuimg
