// The host's side of the reduction engine.
#pragma once

#include "src/engines/reduction/cpu_loop.hpp"
#include "src/engines/shared/kernel_table.hpp"

namespace cuimg {

// A reduction's call has one input, perhaps a mask, and a row of bytes as its output. On the GPU those bytes
// are the `memory` of kernels::ReductionArguments. On both back ends they start with the reducer's final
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

    // For these three, the call has been checked. `bins` are for a histogram.
    void launch(const Call& call, kernels::KernelAddress address, const kernels::BinningSources& bins) const;
    void run_on_cpu(const Call& call, const kernels::BinningSources& bins) const;
    // The scratch may hold anything, and the results go to the call's two records.
    void launch_into_records(const Call& call, kernels::KernelAddress address) const;
};

}  // namespace cuimg
