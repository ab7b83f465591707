// What a warp does to the size of a pixel.
#pragma once

#include <cuimg/convolution.hpp>
#include <cuimg/transforms.hpp>

#include <optional>

#include "examples/common/metadata.hpp"

namespace examples {

// Nothing if the result's pixels are not rectangles of one size, as after a shear or a change of perspective.
std::optional<Resolution> resolution_after(const cuimg::Homography& warp, const Resolution& source);

// The blur that keeps a warp from skipping pixels of the source, or nothing if it shrinks neither axis. Where
// the scale varies, the blur suits the corner that shrinks least.
std::optional<cuimg::Sigmas> antialiasing_for(const cuimg::Homography& warp, cuimg::Size source);

}  // namespace examples
