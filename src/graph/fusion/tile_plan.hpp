// Lays a group of steps out for the tile engine: its stages, their tiles, and the tiles' places in shared
// memory.
#pragma once

#include <vector>

#include "src/engines/filter/tile_launch.hpp"
#include "src/graph/fusion/source_text.hpp"

namespace cuimg {

struct PlannedTile {
    Format format;
    kernels::TileShape shape;
    int first_byte;   // In each row of shared memory.
    int last_reader;  // The index of a stage.
    bool feeds_first_filter;

    int end_byte() const { return first_byte + shape.row_bytes(); }
};

// A filter, and the pointwise steps after it. The first stage has no filter if the group starts with
// pointwise steps.
struct PlannedStage {
    const Step* filter;  // Or null.
    Steps pointwise;
    kernels::TileHalo halo;  // What it computes around the block's output, for the stages after it.
    int input_tile;          // Its output is the next stage's input_tile, or the kernel's output.
};

struct TilePlan {
    // The steps can all be fused, and at least one is a filter.
    explicit TilePlan(Steps group);

    // False if the halo is too large for a warp's lanes, or the tiles for shared memory.
    bool fits() const;

    Steps steps;
    LoadedImages loaded;
    std::vector<PlannedStage> stages;
    std::vector<PlannedTile> tiles;  // First the loaded ones, in their order, and then the computed ones.
    LaneWidth lanes{};
    int halo_lanes = 0;
    TileNeeds needs{};
};

}  // namespace cuimg
