// The extremes of two rows, for the CPU's erosions and dilations.
#pragma once

#include "kernels/functors/parts/extreme.hpp"
#include "src/engines/window/sample_loop.hpp"

namespace cuimg::cpu {

// A NaN always loses.
template <class Which, class Value>
void keep_extremes(std::size_t count, Value* out, const Value* first, const Value* second) {
    const auto extreme = [](Value a, Value b) { return kernels::KeptExtreme<Which>::of(a, b); };
    map_samples(extreme, count, out, first, second);
}

}  // namespace cuimg::cpu
