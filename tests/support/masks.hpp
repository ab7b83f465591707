// Masks to find components in, and a plain flood fill that finds them.
#pragma once

#include "tests/support/geometry_check.hpp"

namespace cuimg::test {

// Every second row is set, and the rows are joined at alternate ends.
Picture winding_mask(Size size);

// Noise of any density, patches with holes, or a pattern that is hard on union-find. Set pixels have any
// value.
Picture random_mask(Size size, std::mt19937& random);

// Tiny, around the edges of bricks and tiles, or several tiles large.
Size random_mask_size(std::mt19937& random);

// As label_components() defines them.
Picture flood_fill_labels(const Picture& mask, Connectivity connectivity);

// Labels a mask with half of its pixels set at random, by both connectivities.
void expect_labels_of_noise_to_equal_a_flood_fill(Size size, Memory memory, std::mt19937& random);

}  // namespace cuimg::test
