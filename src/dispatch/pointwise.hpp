// Pointwise operations: making one from a list of functors, and running it.
#pragma once

#include "kernels/core/registry.hpp"
#include "kernels/layout/pointwise_layout.hpp"
#include "src/cpu/pointwise_loop.hpp"
#include "src/dispatch/operation.hpp"
#include "src/gpu/runtime.hpp"

namespace cuimg {

struct PointwiseKernel {
    cpu::PointwiseLoop cpu_loop;
    kernels::KernelAddress gpu_kernel;
    int elements_per_lane;
    unsigned warps_per_block;
    bool blind_to_channels;
};

using PointwiseOperation = Operation<PointwiseKernel>;

template <class Output, class... Ins, int... FirstPlanes>
FunctorRule pointwise_rule(kernels::TypeList<kernels::Input<Ins, FirstPlanes>...> /*inputs*/) {
    return {OperandRule::of<Ins>()..., OperandRule::of<Output>()};
}

template <class... Functors>
const KernelTable<PointwiseKernel>* pointwise_table(kernels::TypeList<Functors...> /*functors*/) {
    using kernels::Signature;
    // Never destroyed, so that operations still work in the destructors of a user's globals.
    static const auto* const table =
        with_gpu_kernels<kernels::PointwiseEngine, Functors...>(new KernelTable<PointwiseKernel>{
            {pointwise_rule<typename Signature<Functors>::Output>(typename Signature<Functors>::Inputs{})...},
            {PointwiseKernel{cpu::vectorised<cpu::pointwise_loop<Functors>>, nullptr,
                             kernels::elements_per_lane<Functors>, kernels::warps_per_block<Functors>,
                             kernels::Storage<typename Signature<Functors>::Output>::blind_to_channels}...}});
    return table;
}

template <class Functors, class Configure = NoParameters>
PointwiseOperation pointwise(const char* name, Configure configure = {},
                             TypeMatch type_match = TypeMatch::exact) {
    return {name, pointwise_table(Functors{}), functor_maker(Functors{}, configure), type_match};
}

void run(const PointwiseOperation& operation, const PerChannel<In>& inputs, const PerChannel<Out>& outputs,
         const WriteOptions& options, StreamRef stream);

}  // namespace cuimg
