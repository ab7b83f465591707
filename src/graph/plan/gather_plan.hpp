// Arranges a group of steps for the gather engine.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "src/graph/plan/step_traits.hpp"

namespace cuimg {

// The steps between two that change the geometry. All their images have one size.
struct GatherStage {
    // The move or resampling whose result the stage starts from. The first stage has none.
    const Step* entry = nullptr;
    std::vector<const Step*> steps;
};

struct GatherPlan {
    // Empty if the steps do not fit in one kernel of the engine.
    static std::optional<GatherPlan> of(const Graph& graph, const Subgraph& group);

    // For each pixel of those stages, without the engine's own.
    double instructions(std::size_t first_stage, std::size_t end_stage) const;

    // Null if there are only moves.
    const Step* resampling() const { return resampled < stages.size() ? stages[resampled].entry : nullptr; }
    // The stages before this one are the engine's source. Without a resampling, that is just the first.
    std::size_t source_stages() const { return resampled < stages.size() ? resampled : 1; }
    // The image that the source gives, which goes into the box.
    const GraphImage& boxed_image() const;
    // The indices of the group's loads that the last stage reads at the output's coordinates.
    std::set<int> loads_of_sink() const;
    // Whether the moves into these stages transpose, all taken together.
    bool transposes(std::size_t first_stage, std::size_t end_stage) const;

    Subgraph group;
    std::vector<GatherStage> stages;  // From the source to the sink.
    std::size_t resampled;            // The stage whose entry is the resampling, or the number of stages.
};

}  // namespace cuimg
