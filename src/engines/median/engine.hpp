// The host's side of the median engine. Its windows are squares with an odd side from 3 on.
#pragma once

#include <type_traits>

#include "kernels/functors/median.hpp"
#include "src/engines/window/job.hpp"

namespace cuimg {

using kernels::max_network_side;  // Larger windows are for bytes only.

// Calls `visit` with the network for the job's side, which is up to max_network_side, and for samples that
// are read as `Value`.
template <class Value, class Visit>
void with_network(const WindowJob& job, const Visit& visit) {
    const auto of_side = [&](auto side) {
        if constexpr (std::is_same_v<Value, float>) {
            if (job.images.source.kind == kernels::SampleKind::float_32)
                return visit(kernels::MedianOfNumbers<decltype(side)::value>{});
        }
        visit(kernels::Median<Value, decltype(side)::value>{});
    };
    if (job.images.columns == 3) return of_side(std::integral_constant<int, 3>());
    job.images.columns == 5 ? of_side(std::integral_constant<int, 5>())
                            : of_side(std::integral_constant<int, 7>());
}

void launch_median(const WindowJob& job);
void run_median_on_cpu(const WindowJob& job);

}  // namespace cuimg
