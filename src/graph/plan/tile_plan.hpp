// Lays a group of steps out for the tile engine: its stages, their tiles, and the tiles' places in shared
// memory.
#pragma once

#include <optional>
#include <vector>

#include "src/engines/filter/tile_launch.hpp"
#include "src/graph/plan/source_text.hpp"

namespace cuimg {

// An image has a tile if it is loaded, or if a later stage than its own needs it.
struct PlannedTile {
    static constexpr int loaded = -1;

    GraphImage image;
    int writer;  // The index of a stage, or `loaded`.
    int last_reader = -1;
    bool feeds_first_window = false;  // Then it is loaded with that window's border, if that wraps.
    kernels::TileShape shape{};
    int first_byte = 0;  // In each row of shared memory.

    int end_byte() const { return first_byte + shape.row_bytes(); }
};

// See stages_of().
struct PlannedStage {
    Steps steps;
    kernels::TileHalo halo{};  // What it computes around the block's output, for the stages after it.

    bool has_window() const { return cuimg::has_window(*steps.first); }
};

// A result that the kernel writes to memory.
struct PlannedStore {
    GraphImage image;
    // The stage that writes the image to memory. That is its step's, unless that computes rows of halo: then
    // the last stage takes the image from its tile.
    int stage;
};

struct TilePlan {
    // The steps can all be fused, and at least one has a window. Empty if they do not fit: if the halo is too
    // large for a warp's lanes, the tiles for shared memory, or a formula's neighbours for the registers.
    static std::optional<TilePlan> of(const Subgraph& group);

    // tiles.size() if it has none.
    int tile_of(const GraphImage& image) const;
    const PlannedStage& first_window_stage() const { return stages[stages[0].has_window() ? 0 : 1]; }

    Subgraph group;
    std::vector<PlannedStage> stages{};
    std::vector<PlannedTile> tiles{};  // First the loaded ones, in their order, and then the computed ones.
    std::vector<PlannedStore> stores{};
    LaneWidth lanes{};
    int halo_lanes = 0;
    TileNeeds needs{};
};

}  // namespace cuimg
