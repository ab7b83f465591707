#include "src/pipeline/planner.hpp"

#include <algorithm>

#include "kernels/layout/fused_layout.hpp"

namespace cuimg {
namespace {

// NVRTC limits how deep templates nest.
constexpr int max_fused_steps = 64;

bool is_filter(const Step& step) {
    return step.filter() != nullptr;
}

bool fit_one_kernel(Steps steps, std::size_t parameter_bytes) {
    const Step* filter = steps.filter();
    if (std::count_if(steps.begin(), steps.end(), is_filter) > 1) return false;
    if (filter != steps.end() && !can_fuse(*filter)) return false;

    constexpr std::size_t padding = 8;
    std::size_t bytes = sizeof(kernels::FusedStencilArguments) + 2 * padding;
    for (const Step& step : steps) bytes += step.functor.type.bytes + padding;
    // An input is loaded once for each side of the filter.
    const std::size_t images = 1 + Steps{steps.first, filter}.further_inputs().size() +
                               Steps{filter, steps.last}.further_inputs().size();
    return steps.size() <= max_fused_steps && bytes <= parameter_bytes && images <= kernels::max_fused_inputs;
}

}  // namespace

// A larger filter is so far from the speed of memory that fusing would gain little.
bool can_fuse(const Step& step) {
    return !is_filter(step) ||
           std::max(step.filter()->window.width, step.filter()->window.height) <= kernels::max_fused_window;
}

const Step* Steps::filter() const {
    return std::find_if(first, last, is_filter);
}

std::vector<Pipeline::Input> Steps::further_inputs() const {
    std::vector<Pipeline::Input> inputs;
    for (const Step& step : *this) {
        for (const Pipeline::Input& input : step.further_inputs()) {
            const auto is_same = [&](const Pipeline::Input& known) { return known.index() == input.index(); };
            if (std::none_of(inputs.begin(), inputs.end(), is_same)) inputs.push_back(input);
        }
    }
    return inputs;
}

std::vector<Steps> plan(Steps steps, std::size_t parameter_bytes) {
    std::vector<Steps> groups;
    for (const Step* next = steps.first; next != steps.last; next = groups.back().last) {
        Steps group{next, next + 1};
        while (group.last != steps.last && fit_one_kernel({next, group.last + 1}, parameter_bytes))
            ++group.last;
        groups.push_back(group);
    }

    // The steps between two filters can go with either, so the cut is put where the image is smallest.
    for (std::size_t i = 1; i < groups.size(); ++i) {
        Steps& before = groups[i - 1];
        Steps& after = groups[i];
        for (const Step* cut = after.first - 1; cut > before.first && !is_filter(*cut); --cut) {
            if (pixel_bytes(cut->input) < pixel_bytes(after.first->input) &&
                fit_one_kernel({cut, after.last}, parameter_bytes)) {
                before.last = after.first = cut;
            }
        }
    }
    return groups;
}

}  // namespace cuimg
