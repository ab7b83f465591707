#pragma once

#include <cuimg/image.hpp>

namespace cuimg::bench {

// A device image of uniform random samples: the whole range of an integer type, or 0 to 1. It is ready on
// return.
Image random_image(Size size, Format format, int seed);

// Fills a device image of bytes with something as busy as a photograph: shading, sharp edges, texture and
// sensor noise. It is ready on return.
void draw_scene(ImageView image);

// The same with more contrast. With thresholds of 50 and 150, about a tenth of its pixels are on Canny's
// edges.
void draw_texture(ImageView image);

}  // namespace cuimg::bench
