// The host's side of the pointwise engine: launching a functor's kernel, and running its loop on the CPU.
#pragma once

#include "kernels/engines/pointwise/layout.hpp"
#include "src/base/functor_type.hpp"
#include "src/engines/pointwise/cpu_loop.hpp"
#include "src/engines/shared/kernel_table.hpp"

namespace cuimg {

struct PointwiseKernel {
    using Engine = kernels::PointwiseEngine;

    FunctorType type;
    cpu::PointwiseLoop cpu_loop;
    int elements_per_lane;
    unsigned warps_per_block;
    bool blind_to_channels;  // If so, an element is a sample, and otherwise a pixel.
    bool takes_slot;
    int instructions;  // See kernels::instructions_of.
    bool prefers_shared_memory;

    template <class Functor>
    static constexpr PointwiseKernel of() {
        using Signature = kernels::Signature<Functor>;
        return {FunctorType::of<Functor>(),
                cpu::vectorised<cpu::pointwise_loop<Functor>>,
                kernels::elements_per_lane<Functor>,
                kernels::warps_per_block<Functor>,
                kernels::Storage<typename Signature::Output>::blind_to_channels,
                Signature::takes_slot,
                kernels::instructions_of<Functor>,
                kernels::prefers_shared_memory<Functor>};
    }

    template <class Functor>
    static constexpr FunctorRule rule_of() {
        using Signature = kernels::Signature<Functor>;
        return rule_from<typename Signature::Output>(typename Signature::Inputs{});
    }

    template <class Output, class... Ins, int... FirstPlanes>
    static constexpr FunctorRule rule_from(
        kernels::TypeList<kernels::Input<Ins, FirstPlanes>...> /*inputs*/) {
        return {OperandRule::of<Ins>()..., OperandRule::of<Output>()};
    }

    int elements_per_pixel(Format output) const { return blind_to_channels ? output.channels : 1; }

    // For these three, the call has been checked.
    void launch(const Call& call, kernels::KernelAddress address, const void* functor) const;
    // `changing` is a kernels::Changing of this functor, and `address` its kernel.
    void launch_changing(const Call& call, kernels::KernelAddress address, const void* changing) const;
    void run_on_cpu(const Call& call, const void* functor) const;
};

}  // namespace cuimg
