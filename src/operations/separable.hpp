// The node of a separable filter in the tile engine or the general filter engine.
#pragma once

#include <vector>

#include "kernels/functors/parts/separable.hpp"
#include "src/graph/nodes/filter_node.hpp"

namespace cuimg {

// `multiplier(format)` is what a sum is multiplied by for an output of that format.
template <class Filters, class Multiplier>
FilterNode separable_node(const FilterRequest& request, const std::vector<float>& horizontal,
                          const std::vector<float>& vertical, const Multiplier& multiplier) {
    return filter_node(request, Filters{}, [=](auto& filter, const Binding& binding) {
        filter.horizontal.set(horizontal.data(), static_cast<int>(horizontal.size()));
        filter.vertical.set(vertical.data(), static_cast<int>(vertical.size()));
        filter.last.set(multiplier(binding.output), kernels::Sign::kept);
    });
}

}  // namespace cuimg
