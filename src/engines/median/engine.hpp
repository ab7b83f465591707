// The host's side of the median engine. Its windows are squares with an odd side from 3 on.
#pragma once

#include "kernels/functors/median.hpp"
#include "src/engines/window/job.hpp"

namespace cuimg {

using kernels::max_network_side;  // Larger windows are for bytes only.

// Calls `visit` with a kernels::Median of that side, which is up to max_network_side.
template <class Value, class Visit>
void with_network(int side, const Visit& visit) {
    if (side == 3) return visit(kernels::Median<Value, 3>{});
    side == 5 ? visit(kernels::Median<Value, 5>{}) : visit(kernels::Median<Value, 7>{});
}

void launch_median(const WindowJob& job);
void run_median_on_cpu(const WindowJob& job);

}  // namespace cuimg
