#include "src/graph/plan/planner.hpp"

#include <limits>

#include "src/graph/plan/cost.hpp"
#include "src/graph/plan/source_text.hpp"

namespace cuimg {

namespace {

// It bounds the time that one kernel takes to compile.
constexpr int max_fused_steps = 64;

// The most steps from `steps.first` on of which any neighbours might share a kernel. A step that cannot be
// fused stays alone.
Steps longest_within_limits(const Graph& graph, Steps steps, std::size_t parameter_bytes,
                            const LoneSteps& lone) {
    const auto fuses = [&](const Step& step) {
        return step.code && !std::binary_search(lone.begin(), lone.end(), graph.index_of(step));
    };
    Steps group{steps.first, steps.first + 1};
    if (!fuses(*steps.first)) return group;
    std::size_t bytes = std::max(sizeof(kernels::TileArguments), sizeof(kernels::GatherArguments)) +
                        StepParameters::bytes_of(*steps.first);
    bool has_geometry = needs_gather_engine(*steps.first);
    for (; group.last != steps.last && fuses(*group.last) && group.size() < max_fused_steps; ++group.last) {
        bytes += StepParameters::bytes_of(*group.last);
        has_geometry = has_geometry || needs_gather_engine(*group.last);
        if (bytes > parameter_bytes || (!has_geometry && !graph.have_one_size(*group.first, *group.last)) ||
            Subgraph(graph, {group.first, group.last + 1}).loads.size() > kernels::max_fused_inputs)
            break;
    }
    return group;
}

// A lone step can always run. A formula that fits neither engine has the general kernel, and no other choice.
std::optional<double> time_of_group(const Graph& graph, Steps steps) {
    const std::optional<double> time = kernel_time(graph, Subgraph(graph, steps));
    constexpr double general_kernel_time = 1e6;
    return steps.size() == 1 ? time.value_or(general_kernel_time) : time;
}

// Dynamic programming, from the last step to the first.
void add_fastest_groups(const Graph& graph, Steps steps, std::vector<Steps>& groups) {
    // The best plan for the steps from one index on.
    struct Rest {
        double time = std::numeric_limits<double>::infinity();
        std::ptrdiff_t first_group_end = 0;
    };
    std::vector<Rest> best(steps.size() + 1);
    best.back().time = 0;
    for (std::ptrdiff_t first = steps.size() - 1; first >= 0; --first) {
        for (std::ptrdiff_t end = steps.size(); end > first; --end) {
            const std::optional<double> time = time_of_group(graph, {steps.first + first, steps.first + end});
            if (time && *time + best[end].time < best[first].time)
                best[first] = {*time + best[end].time, end};
        }
    }
    for (std::ptrdiff_t first = 0; first < steps.size(); first = best[first].first_group_end) {
        groups.push_back({steps.first + first, steps.first + best[first].first_group_end});
    }
}

}  // namespace

std::vector<Steps> plan(const Graph& graph, std::size_t parameter_bytes, const LoneSteps& lone) {
    const Step* const end = graph.steps().data() + graph.steps().size();
    std::vector<Steps> groups;
    for (const Step* next = graph.steps().data(); next != end; next = groups.back().last) {
        const Steps longest = longest_within_limits(graph, {next, end}, parameter_bytes, lone);
        // Without a halo, one kernel is never slower than two.
        if (longest.size() == 1 || (!longest.any(has_window) && !longest.any(needs_gather_engine) &&
                                    is_within_kernel_limits(Subgraph(graph, longest)))) {
            groups.push_back(longest);
        } else {
            add_fastest_groups(graph, longest, groups);
        }
    }
    return groups;
}

}  // namespace cuimg
