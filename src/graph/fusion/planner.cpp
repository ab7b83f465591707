#include "src/graph/fusion/planner.hpp"

#include <limits>

#include "src/graph/fusion/cost.hpp"
#include "src/graph/fusion/source_text.hpp"

namespace cuimg {

namespace {

// It bounds the time that one kernel takes to compile.
constexpr int max_fused_steps = 64;

// The most steps from `steps.first` on that are within a kernel's limits. A step that cannot be fused stays
// alone.
Steps longest_within_limits(Steps steps, std::size_t parameter_bytes) {
    Steps group{steps.first, steps.first + 1};
    if (!steps.first->code) return group;
    std::size_t bytes = sizeof(kernels::TileArguments) + StepParameters::bytes_of(*steps.first);
    for (; group.last != steps.last && group.last->code && group.size() < max_fused_steps; ++group.last) {
        bytes += StepParameters::bytes_of(*group.last);
        if (bytes > parameter_bytes ||
            LoadedImages({group.first, group.last + 1}).size() > kernels::max_fused_inputs)
            break;
    }
    return group;
}

// Dynamic programming, from the chain's end to its start.
void add_fastest_groups(Steps steps, std::vector<Steps>& groups) {
    // The best plan for the steps from one index on.
    struct Rest {
        double time = std::numeric_limits<double>::infinity();
        std::ptrdiff_t first_group_end = 0;
    };
    std::vector<Rest> best(steps.size() + 1);
    best.back().time = 0;
    for (std::ptrdiff_t first = steps.size() - 1; first >= 0; --first) {
        for (std::ptrdiff_t end = steps.size(); end > first; --end) {
            const std::optional<double> time = kernel_time({steps.first + first, steps.first + end});
            if (time && *time + best[end].time < best[first].time)
                best[first] = {*time + best[end].time, end};
        }
    }
    for (std::ptrdiff_t first = 0; first < steps.size(); first = best[first].first_group_end) {
        groups.push_back({steps.first + first, steps.first + best[first].first_group_end});
    }
}

}  // namespace

std::vector<Steps> plan(Steps steps, std::size_t parameter_bytes) {
    std::vector<Steps> groups;
    for (const Step* next = steps.first; next != steps.last; next = groups.back().last) {
        const Steps longest = longest_within_limits({next, steps.last}, parameter_bytes);
        if (longest.has_filter()) {
            add_fastest_groups(longest, groups);
        } else {
            groups.push_back(longest);
        }
    }
    return groups;
}

}  // namespace cuimg
