#include "src/graph/plan/code_size.hpp"

#include "src/graph/plan/instructions.hpp"

namespace cuimg {
namespace {

// All are in instructions, as instructions.hpp counts them. They are fitted to the times of 450 random
// kernels with NVRTC 13.0.
struct CodeSizeTuning {
    static constexpr double per_load = 350;
    static constexpr double per_window = 220;  // Its border and its loop.
    // Such a kernel takes about 1.6 times as long as that of gray, a 5x5 Gaussian, Sobel and a threshold.
    static constexpr double most = 3900;

    static constexpr double most_unrolled_over_pixels = 2048;
    // A stage's pointwise steps are unrolled with its filter. With more than this for a row, that gains too
    // little.
    static constexpr double most_unrolled_over_rows = 160;
};

double pointwise_size(Steps steps, LaneWidth lanes) {
    const GraphImage& result = steps.first->results[0];
    return pointwise_instructions(steps) * lanes.samples_of(result) / result.format.channels;
}

double stage_size(Steps stage, LaneWidth lanes) {
    const Step& first = *stage.first;
    const double fixed = has_window(first) ? CodeSizeTuning::per_window : 0;
    const FilterCode* filter = filter_of(first);
    if (filter == nullptr) return fixed + pointwise_size(stage, lanes);

    const int height = filter->window.height;
    const int copies = unrolls_rows(stage, lanes) ? height : 1;
    // Before the loop, across() fills the window.
    const auto [across, down_and_finish] = filter_instructions(*filter);
    const double per_sample =
        (across * (height - 1 + copies) + down_and_finish * copies) * filter->code_factor;
    return fixed + per_sample * lanes.samples_of(first.frame()) + copies * pointwise_size(stage, lanes);
}

}  // namespace

int most_unrolled_pixels(Steps steps) {
    return static_cast<int>(CodeSizeTuning::most_unrolled_over_pixels / (pointwise_instructions(steps) + 1));
}

bool unrolls_rows(Steps stage, LaneWidth lanes) {
    const FilterCode* filter = filter_of(*stage.first);
    return filter != nullptr && filter->is_short &&
           pointwise_size(stage, lanes) <= CodeSizeTuning::most_unrolled_over_rows;
}

bool compiles_quickly(const Subgraph& group, LaneWidth lanes) {
    double size = CodeSizeTuning::per_load * static_cast<double>(group.loads.size());
    for (const Steps stage : stages_of(group.steps)) size += stage_size(stage, lanes);
    return size <= CodeSizeTuning::most;
}

}  // namespace cuimg
