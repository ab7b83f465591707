// Chooses the tiles' height for an image. It is a run-time value, so one kernel serves 720p and 8K.
#pragma once

#include <cuimg/geometry.hpp>

#include "kernels/engines/tile/layout.hpp"
#include "src/runtime/gpu/runtime.hpp"

namespace cuimg {

struct TileLaunch {
    kernels::TileGrid grid;
    int shared_bytes;

    gpu::Launch with(const kernels::TileArguments& arguments, const void* functor) const {
        return {grid.blocks(), kernels::tile_warps, &arguments, functor,
                static_cast<std::size_t>(shared_bytes)};
    }
};

// Whether every row of an image starts on a vector's boundary.
enum class RowAlignment { aligned, skewed };

inline RowAlignment alignment_of(const kernels::InputRows& image) {
    return image.aligned() ? RowAlignment::aligned : RowAlignment::skewed;
}

// What a kernel of the tile engine needs, whatever the image's size.
struct TileNeeds {
    kernels::TileShape first_tile;  // Any of the full size would do, as they all give one grid.
    kernels::TileMemory memory;
    int staging_bytes;  // For each warp, of all the outputs together, and its share of any functors in shared
                        // memory.
    int seam;           // See kernels::TileAxis.

    // False if not even the shortest tiles fit in shared memory.
    bool fits() const;

    TileLaunch launch_for(Size image, RowAlignment alignment, const gpu::Capacity& capacity) const;
};

}  // namespace cuimg
