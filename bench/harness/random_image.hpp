#pragma once

#include <cuimg/image.hpp>

namespace cuimg::bench {

// A device image of uniform random samples: the whole range of an integer type, or 0 to 1. It is ready on
// return.
Image random_image(Size size, Format format, int seed);

}  // namespace cuimg::bench
