// The Gaussian and the box blur, for the operations that are built on them.
#pragma once

#include <cuimg/convolution.hpp>

#include "src/engines/band/engine.hpp"
#include "src/graph/nodes/node.hpp"

namespace cuimg {

// These two check the window and the options.
NodeMaker gaussian_maker(const char* name, Window window, const GaussianOptions& options);
NodeMaker box_maker(const char* name, Window window, const FilterOptions& options);

// These give the bytes of those nodes, for a window that has been checked, and is not 1x1.
ByteBlur byte_gaussian(Window window);
ByteBlur byte_mean(Window window);

// For a window that has been checked, and any sigmas at all.
NodeMaker unchecked_gaussian_maker(const char* name, Window window, const GaussianOptions& options);
// What a Gaussian's sums in float are multiplied by.
float gaussian_multiplier(Format output);

}  // namespace cuimg
