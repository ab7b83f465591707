// What the planner and the code generators ask about a step that has device code.
#pragma once

#include <algorithm>
#include <vector>

#include "src/graph/plan/graph.hpp"

namespace cuimg {

// Whether the step reads other pixels than its own, as a filter does. In the tile engine, it starts a stage.
inline bool has_window(const Step& step) {
    return !step.code->windows.empty();
}

inline bool has_role(const Step& step, GatherRole role) {
    return step.code && step.code->gather_role == role;
}

// Whether it is a move, a resampling or a tensor.
inline bool changes_geometry(const Step& step) {
    return step.code && step.code->gather_role >= GatherRole::crop;
}

// Whether only the gather engine can fuse it.
inline bool needs_gather_engine(const Step& step) {
    return step.code && step.code->gather_role >= GatherRole::yuv_sink;
}

// Each of them is a step with a window, and the pointwise steps after it. The first may have only pointwise
// steps.
inline std::vector<Steps> stages_of(Steps steps) {
    std::vector<Steps> stages;
    for (const Step* next = steps.first; next != steps.last; next = stages.back().last)
        stages.push_back({next, std::find_if(next + 1, steps.last, has_window)});
    return stages;
}

inline bool has_wrapped_border(const Step& step) {
    return has_window(step) && step.code->windows[0].borders.rule == kernels::BorderRule::wrap;
}

// Null unless the step is a filter.
inline const FilterCode* filter_of(const Step& step) {
    const std::optional<FilterCode>& filter = step.code->filter;
    return filter ? &*filter : nullptr;
}

// Whether a pixel's result depends on where the pixel is, if only on whether its x and y are even.
inline bool depends_on_place(const Step& step) {
    return step.node->place_dependence() != PlaceDependence::none || step.needs_even_origin();
}

// How many instructions the steps' formulas take for each pixel.
inline int formula_instructions(Steps steps) {
    int instructions = 0;
    for (const Step& step : steps) instructions += step.code->formula ? step.code->instructions : 0;
    return instructions;
}

}  // namespace cuimg
