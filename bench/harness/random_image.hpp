#pragma once

#include <cuimg/image.hpp>

namespace cuimg::bench {

// A device image of uniform random samples: the whole range of an integer type, or 0 to 1. It is ready on
// return.
Image random_image(Size size, Format format, int seed);

// Fills a device image of bytes with something as busy as a photograph: shading, sharp edges, texture and
// sensor noise. It is ready on return.
void draw_scene(ImageView image);

}  // namespace cuimg::bench
