// The tile of a direct call of demosaic.
#pragma once

#include "kernels/engines/tile/layout.hpp"

namespace cuimg::kernels {

// With copied edges, the bilinear method also reads two pixels away.
inline constexpr int demosaic_radius = 2;

// A lane writes 24 bytes of each row.
CUIMG_FN constexpr TileShape bayer_tile_shape(int sample_bytes) {
    return {sample_bytes, 1, 8 / sample_bytes, 0, demosaic_radius, {demosaic_radius, demosaic_radius}};
}

}  // namespace cuimg::kernels
