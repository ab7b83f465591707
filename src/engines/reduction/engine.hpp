// The host's side of the reduction engine.
#pragma once

#include "src/engines/reduction/cpu_loop.hpp"
#include "src/engines/shared/kernel_table.hpp"

namespace cuimg {

// A reduction's call has one input, perhaps a mask, and a row of bytes as its output. On the GPU those bytes
// are a kernels::ReductionScratch, or a WideScratch. On both back ends they start with the reducer's final
// state.
struct ReductionKernel {
    using Engine = kernels::ReductionEngine;

    cpu::ReductionLoops cpu_loops;
    int lane_pixels;
    bool needs_rows;  // If not, an image without gaps is one long row.
    kernels::u64 most_pixels;

    template <class Reducer>
    static constexpr ReductionKernel of() {
        return {cpu::reduction_loops(Reducer{}), kernels::reduction_lane_pixels<typename Reducer::Element>,
                Reducer::needs_rows, Reducer::most_pixels};
    }

    template <class Reducer>
    static constexpr FunctorRule rule_of() {
        return {OperandRule::of<typename Reducer::Element>(), OperandRule{Type::u8, 1}};
    }

    bool is_wide() const { return cpu_loops.state_bytes > sizeof(kernels::ReductionScratch::result); }

    // Of its WideScratch.
    int wide_scratch_bytes() const {
        return static_cast<int>(cpu_loops.state_bytes + sizeof(kernels::WideScratch<1>) -
                                sizeof(kernels::WideScratch<1>::result));
    }

    // For both, the call has been checked. Only the CPU takes an empty input.
    void launch(const Call& call, kernels::KernelAddress address) const;
    void run_on_cpu(const Call& call) const;
};

}  // namespace cuimg
