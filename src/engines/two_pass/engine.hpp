// The host's side of the two-pass engine.
#pragma once

#include <functional>

#include "src/engines/shared/kernel_table.hpp"
#include "src/engines/two_pass/cpu_loop.hpp"
#include "src/engines/two_pass/patches.hpp"
#include "src/runtime/instruction_set.hpp"

namespace cuimg {

struct TwoPassResizer {
    using Engine = kernels::TwoPassEngine;

    void (*cpu_loop)(const kernels::TwoPassArguments* arguments, cpu::Share rows);
    int middle_sample_bytes;
    bool takes_pixels;  // If not, an element of the first pass is a sample.

    template <class Resizer>
    static constexpr TwoPassResizer of() {
        return {cpu::vectorised<cpu::two_pass_loop<Resizer>>, sizeof(typename Resizer::Middle),
                Resizer::channels != 0};
    }

    template <class Resizer>
    static constexpr FunctorRule rule_of() {
        return {OperandRule::of<typename Resizer::Element>(), OperandRule::of<typename Resizer::Element>()};
    }
};

// One resizer of a table, with its filter.
struct ChosenTwoPass {
    KernelTable<TwoPassResizer> table;
    int index;
    kernels::ResizeFilter filter;
    Format format;

    // Of one output pixel along either axis, rounded up to whole groups.
    kernels::u32 most_taps(const PassSizes& sizes) const;

    // For whole images of these sizes. Empty if the gather engine cannot take them.
    std::optional<PatchPlan> patches_for(Size input, Size output) const;
    // Points two axes with all their outputs at tables that are kept, or else makes those in `scratch()`.
    void give_weights(const Call& call, kernels::AxisWeights& x, kernels::AxisWeights& y,
                      const std::function<void*()>& scratch) const;

    // The weights and the middle image.
    std::size_t scratch_bytes(const PassSizes& sizes) const;

    // For both, the call has been checked, and its output may be any rectangle. Without patches_for(), its
    // input is whole rows. `scratch()` gives scratch_bytes(), and is not called if no memory is needed.
    void launch(const Call& call, const std::function<void*()>& scratch) const;
    void run_on_cpu(const Call& call) const;

private:
    void make_weights(const Call& call, const kernels::AxisWeights& x, const kernels::AxisWeights& y) const;
    void start(const Call& call, kernels::TwoPassKernel kernel, unsigned warps, const kernels::RunGrid& grid,
               kernels::TwoPassArguments arguments) const;
};

}  // namespace cuimg
