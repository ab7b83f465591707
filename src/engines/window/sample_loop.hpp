// A vectorised loop over the samples of some rows.
#pragma once

#include <cstddef>

#include "src/runtime/instruction_set.hpp"

namespace cuimg::cpu {

template <class Function, class Out, class... Ins>
void sample_loop(const Function function, std::size_t count, Out* out, const Ins*... ins) {
    CUIMG_INDEPENDENT_ITERATIONS
    for (std::size_t i = 0; i < count; ++i) out[i] = static_cast<Out>(function(ins[i]...));
}

// `out[i] = function(ins[i]...)`. `out` may be one of `ins`, but must not overlap them in any other way.
template <class Function, class Out, class... Ins>
void map_samples(const Function& function, std::size_t count, Out* out, const Ins*... ins) {
    vectorised<sample_loop<Function, Out, Ins...>>(function, count, out, ins...);
}

}  // namespace cuimg::cpu
