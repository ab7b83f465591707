// The host's side of the two-pass engine.
#pragma once

#include "src/engines/shared/kernel_table.hpp"
#include "src/engines/two_pass/cpu_loop.hpp"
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
    int channels;

    // Of one output pixel along either axis, rounded up to whole groups.
    kernels::u32 most_taps(const PassSizes& sizes) const;

    // The weights and the middle image.
    std::size_t scratch_bytes(const PassSizes& sizes) const;

    // For both, the call has been checked. Its input may be a strip of whole rows, and its output any
    // rectangle.
    void launch(const Call& call, void* scratch) const;
    void run_on_cpu(const Call& call) const;
};

}  // namespace cuimg
