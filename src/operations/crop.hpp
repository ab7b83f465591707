// The checks on a crop's region, whether it is a constant or changes.
#pragma once

#include <cuimg/geometry.hpp>

namespace cuimg {

void check_crop_region(Rect region);
void check_crop_fits(Rect region, Size image);

}  // namespace cuimg
